#include "arena/storage/league_members.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>

#include "arena/players/snapshot_files.hpp"
#include "arena/text/strings.hpp"
#include "arena/text/suggestion.hpp"
#include "arena/util/file_descriptor.hpp"
#include "arena/util/log.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxMemberNameLength = 64;

bool isValidMemberName(const std::string& name) {
  const auto isWordCharacter = [](unsigned char character) {
    return std::isalnum(character) != 0 || character == '_';
  };
  const auto isAllowed = [&](char character) {
    return isWordCharacter(character) || std::string_view(".+-").contains(character);
  };
  return !name.empty() && name.size() <= kMaxMemberNameLength && isWordCharacter(name.front()) &&
         std::ranges::all_of(name, isAllowed);
}

fs::path getSnapshotsDirectory(const std::string& resultsFile) {
  return fs::weakly_canonical(fs::absolute(resultsFile)).concat(kSnapshotDirectorySuffix);
}

// An empty `name` selects all members.
std::vector<LeagueMember> loadMembers(const Store& store, const std::string& name = "") {
  Statement rows = store.getDatabase().prepareQuery(
      "SELECT member.name, snapshot, directory, command, digest, builtin_digest, retired"
      " FROM league_bots member JOIN bots ON bots.id = bot WHERE ?1 = '' OR member.name = ?1"
      " ORDER BY member.rowid",
      name);
  const fs::path snapshotsDirectory = getSnapshotsDirectory(store.getDatabase().getPath());
  std::vector<LeagueMember> members;
  while (rows.fetchRow()) {
    LeagueMember& member = members.emplace_back();
    auto& [rootDirectory, workingDirectory, command, digest, builtinDigest] = member.snapshot;
    int retiredFlag = 0;
    rows.readColumns(member.name, rootDirectory, workingDirectory, command, digest, builtinDigest,
                     retiredFlag);
    rootDirectory = snapshotsDirectory / fs::path(rootDirectory).filename();
    member.isRetired = retiredFlag != 0;
  }
  return members;
}

void throwIfActive(const Store& store, const std::string& name) {
  for (const LeagueMember& member : loadMembers(store, name)) {
    if (member.isRetired) continue;
    throw std::runtime_error(fmt::format(
        "{0} is already in the league; use another name, or run `turf retire {0}` first", member.name));
  }
}

void insertMember(Store& store, const LeagueMember& member, const std::string& spec) {
  const auto& [name, snapshot, isRetired] = member;
  const Database& database = store.getDatabase();
  Transaction transaction(database);
  throwIfActive(store, name);
  database
      .prepareQuery("INSERT OR IGNORE INTO bots (digest, name, spec) VALUES (?, ?, ?)", snapshot.digest, name,
                    spec)
      .executeUpdate();
  database
      .prepareQuery(
          "REPLACE INTO league_bots (name, bot, snapshot, directory, command, builtin_digest, retired)"
          " VALUES (?, (SELECT id FROM bots WHERE digest = ?), ?, ?, ?, ?, ?)",
          name, snapshot.digest, fs::path(snapshot.rootDirectory).filename().string(),
          snapshot.workingDirectory, snapshot.command, snapshot.builtinDigest, isRetired ? 1 : 0)
      .executeUpdate();
  transaction.commitChanges();
}

// Calls addMember with a new directory, which is removed if it throws. Nothing refers to the directory until
// the member's row is committed, which makes adding atomic.
void addWithNewDirectory(const Store& store, const std::string& name,
                         const std::function<void(const std::string& rootDirectory)>& addMember) {
  const fs::path snapshotsDirectory = getSnapshotsDirectory(store.getDatabase().getPath());
  fs::create_directories(snapshotsDirectory);
  std::string rootDirectory = snapshotsDirectory / (name + "-XXXXXX");
  if (mkdtemp(rootDirectory.data()) == nullptr) throwSystemError("cannot create directory " + rootDirectory);
  try {
    fs::permissions(rootDirectory, fs::status(snapshotsDirectory).permissions());
    addMember(rootDirectory);
  } catch (...) {
    std::error_code ignoredError;
    fs::remove_all(rootDirectory, ignoredError);
    throw;
  }
}

void mergeMember(Store& target, const Store& source, LeagueMember member) {
  validateMemberName(member.name);
  const auto warnSkipped = [&](std::string_view cause) {
    logWarning(fmt::format("{} of {} does not join the league, because {}; its games are merged", member.name,
                           source.getDatabase().getPath(), cause));
  };
  for (const LeagueMember& existing : loadMembers(target, member.name)) {
    const bool isSameBot = existing.snapshot.digest == member.snapshot.digest;
    if (isSameBot && member.isRetired) setMembersRetired(target, {member.name}, true);
    if (isSameBot || member.isRetired) return;
    if (!existing.isRetired) return warnSkipped("another active bot has that name");
  }
  const fs::path sourceDirectory = member.snapshot.rootDirectory;
  const auto spec = source.getDatabase()
                        .prepareQuery("SELECT spec FROM bots WHERE digest = ?", member.snapshot.digest)
                        .fetchScalar<std::string>();
  if (!fs::is_directory(sourceDirectory))
    return member.isRetired ? insertMember(target, member, spec)
                            : warnSkipped(sourceDirectory.string() + " is missing");
  addWithNewDirectory(target, member.name, [&](const std::string& rootDirectory) {
    fs::copy(sourceDirectory, rootDirectory, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    member.snapshot.rootDirectory = rootDirectory;
    insertMember(target, member, spec);
  });
}

// Avoids opening, and so failing on, a file that has never had a member.
std::vector<LeagueMember> loadMembersIfAny(const std::string& resultsFile, const std::string& name = "") {
  if (!fs::exists(resultsFile) || !fs::exists(getSnapshotsDirectory(resultsFile))) return {};
  return loadMembers(Store(resultsFile), name);
}

}  // namespace

void validateMemberName(const std::string& name) {
  if (isValidMemberName(name)) return;
  throw std::invalid_argument(
      fmt::format("NAME: expected 1 to {} ASCII letters, digits or _ . + -, not starting with . + or -, got "
                  "\"{}\"",
                  kMaxMemberNameLength, truncateForDisplay(name)));
}

LeagueMember addLeagueMember(Store& store, const std::string& name, const Bot& bot,
                             const std::vector<std::string>& includedPaths) {
  validateMemberName(name);
  throwIfActive(store, name);
  LeagueMember member{name, {}};
  addWithNewDirectory(store, name, [&](const std::string& rootDirectory) {
    member.snapshot = createSnapshot(name, bot, rootDirectory, includedPaths);
    insertMember(store, member, createSnapshotBot(name, member.snapshot).spec);
  });
  return member;
}

void mergeLeagueMembers(Store& target, const Store& source) {
  for (const LeagueMember& member : loadMembers(source)) mergeMember(target, source, member);
}

void setMembersRetired(Store& store, const std::vector<std::string>& names, bool isRetired) {
  Transaction transaction(store.getDatabase());
  Statement update(store.getDatabase(), "UPDATE league_bots SET retired = ? WHERE name = ?");
  for (const std::string& name : names) {
    if (update.bindValues(isRetired ? 1 : 0, name).executeUpdate() > 0) continue;
    std::vector<std::string> knownNames;
    for (const LeagueMember& member : loadMembers(store)) knownNames.push_back(member.name);
    throw std::runtime_error(fmt::format("the league in {} has no bot named '{}'{}",
                                         store.getDatabase().getPath(), truncateForDisplay(name),
                                         formatSuggestion(name, knownNames)));
  }
  transaction.commitChanges();
}

std::vector<LeagueMember> loadActiveMembers(const Store& store) {
  std::vector<LeagueMember> members = loadMembers(store);
  std::erase_if(members, [](const LeagueMember& member) { return member.isRetired; });
  return members;
}

std::vector<Bot> loadActiveBots(const std::string& resultsFile) {
  std::vector<Bot> bots;
  for (const LeagueMember& member : loadMembersIfAny(resultsFile)) {
    if (!member.isRetired) bots.push_back(createSnapshotBot(member.name, member.snapshot));
  }
  return bots;
}

void registerLeagueMembers(const std::string& resultsFile) {
  setBotLookup([path = resultsFile.empty() ? kDefaultResultsFile
                                           : resultsFile](const std::string& spec) -> std::optional<Bot> {
    if (!isValidMemberName(spec)) return std::nullopt;
    const std::vector<LeagueMember> members = loadMembersIfAny(path, spec);
    if (members.empty()) return std::nullopt;
    return createSnapshotBot(members.front().name, members.front().snapshot);
  });
}

}  // namespace turf
