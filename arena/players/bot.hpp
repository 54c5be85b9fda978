// A bot resolved from its spec: "@NAME:key=value", "git:REF", or a command line.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "arena/players/bot_identity.hpp"
#include "arena/players/player.hpp"
#include "arena/process/subprocess.hpp"

namespace turf {

struct Bot {
  std::string name;  // display name
  std::string spec;  // the resolveBot argument that recreates this bot
  // Creates a player for one game. Thread-safe. The bot must outlive the player.
  std::function<std::unique_ptr<Player>(const PlayerContext&)> createPlayer;
  // Computes the content digest that identifies the bot. It starts a process bot once, so it is lazy.
  std::function<std::string()> computeDigest;
  std::shared_ptr<BotIdentity> identity = {};  // null if the digest is known without a probe
};

// Builds a git version if it is not cached. Exception messages are user-facing.
Bot resolveBot(const std::string& spec);
// Returns the bot that has the name `spec`, if any.
using BotLookup = std::function<std::optional<Bot>(const std::string& spec)>;
// Makes resolveBot try `findBot` after the names of the project file. Not thread-safe.
void setBotLookup(BotLookup findBot);
// `digestSalt` is any further text that the digest must cover.
Bot createProcessBot(const std::string& spec, const ProcessCommand& command,
                     const std::string& digestSalt = {});

// Makes each bot's computeDigest() select only those stored games that were played with its current files.
// Bots at different locations get different digests. Idempotent.
void identifyBots(const std::vector<const Bot*>& bots, const FileRecordLoader& loadRecords);
// The records to store under computeDigest() together with the bot's games. Thread-safe.
std::vector<FileRecord> listFileRecords(const Bot& bot);
// The absolute paths of the files that a process bot has read or executed, in a probe turn and in the games
// since, except the operating system's.
std::vector<std::string> listBotFiles(const Bot& bot);

}  // namespace turf
