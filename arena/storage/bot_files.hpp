// The `bot_files` table: the files that each bot loaded during its stored games.
#pragma once

#include "arena/players/bot.hpp"
#include "arena/storage/store.hpp"

namespace turf {

// Settles the digests of `bots` against `store`. Call it before using a digest to look up stored results.
void identifyStoredBots(const Store& store, const std::vector<const Bot*>& bots);
std::vector<FileRecord> loadFileRecords(const Store& store, const std::string& digest);
// Call within the transaction that stores the bot's games.
void insertFileRecords(Store& store, const std::string& digest, const std::vector<FileRecord>& records);
// Throws std::runtime_error if the two stores saw different contents in one file of one bot.
void mergeFileRecords(Store& target, const Store& source);

}  // namespace turf
