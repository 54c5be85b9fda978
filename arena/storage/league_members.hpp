// The `league_bots` table: the bots of `turf add`. Their snapshots are in a directory beside the results
// file.
#pragma once

#include "arena/players/snapshot.hpp"
#include "arena/storage/store.hpp"

namespace turf {

struct LeagueMember {
  std::string name;  // unique, ignoring letter case
  Snapshot snapshot;
  bool isRetired = false;
};

// Throws std::invalid_argument unless `name` is safe as a file name and as a command-line argument.
void validateMemberName(const std::string& name);

// Snapshots `bot`. A retired member of the same name is replaced, and its games are kept. Throws
// std::runtime_error if an active member has the name.
LeagueMember addLeagueMember(Store& store, const std::string& name, const Bot& bot,
                             const std::vector<std::string>& includedPaths);
// Throws std::runtime_error, and changes nothing, if any name is unknown.
void setMembersRetired(Store& store, const std::vector<std::string>& names, bool isRetired);
// Adds the members of `source` to `target`, with copies of their snapshots. A bot that either has retired is
// retired. Warns about a member whose name is taken by another active bot, or whose snapshot is missing.
void mergeLeagueMembers(Store& target, const Store& source);

// These return the oldest member first.
std::vector<LeagueMember> loadActiveMembers(const Store& store);
std::vector<Bot> loadActiveBots(const std::string& resultsFile);

// Makes resolveBot accept the names of the members in `resultsFile`, or in the default file if it is empty.
// The file is opened only when a name is looked up.
void registerLeagueMembers(const std::string& resultsFile = "");

}  // namespace turf
