#include "arena/players/bot_identity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "arena/players/bot_probe.hpp"
#include "arena/players/digest.hpp"
#include "arena/process/command_line.hpp"
#include "arena/process/environment.hpp"
#include "arena/text/strings.hpp"
#include "arena/util/log.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMissingContent = "missing";
constexpr const char* kPresentContent = "present";
// Matches no file, so the games stored with it are never reused.
constexpr const char* kUnknownContent = "unknown";

std::string describeCurrentContent(const std::string& path, bool isRead) {
  const std::string stamp = getFileStamp(path);
  if (stamp.empty() || stamp == kSpecialFileStamp) return kMissingContent;
  return isRead && access(path.c_str(), R_OK) == 0 ? computeFileDigest(path) : kPresentContent;
}

// The content that the bot saw.
std::string describeContent(const InputFile& input) {
  if (input.stamp.empty()) return input.isRead ? kUnknownContent : kMissingContent;
  if (!input.isRead) return kPresentContent;
  const std::string content = describeCurrentContent(input.path, true);
  return getFileStamp(input.path) == input.stamp ? content : kUnknownContent;
}

// Returns an empty string if `path` is outside `directory`.
std::string getPathInside(const fs::path& path, const fs::path& directory) {
  const fs::path relativePath = path.lexically_relative(directory);
  return relativePath.empty() || *relativePath.begin() == ".." ? "" : relativePath.string();
}

bool containsIdentifier(std::string_view text, std::string_view identifier) {
  const auto isIdentifierCharacter = [&](size_t index) {
    return index < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[index])) != 0 || text[index] == '_');
  };
  for (size_t index = text.find(identifier); index != std::string_view::npos;
       index = text.find(identifier, index + 1)) {
    if (!isIdentifierCharacter(index - 1) && !isIdentifierCharacter(index + identifier.size())) return true;
  }
  return false;
}

// getenv is no system call, so a variable counts if one of `texts` has its name. A value that is a path does
// not, since the file that it leads to is traced.
std::vector<std::string> listMentionedVariables(const std::vector<std::string>& texts) {
  std::vector<std::string> assignments;
  for (const auto& [name, value] : getSignificantEnvironment()) {
    const auto isMentioned = [&](const std::string& text) { return containsIdentifier(text, name); };
    if (!value.starts_with('/') && !name.ends_with("PATH") && std::ranges::any_of(texts, isMentioned))
      assignments.push_back(fmt::format("{}={}", name, value));
  }
  return assignments;
}

}  // namespace

bool isSystemFile(std::string_view path) {
  constexpr std::array kPrefixes = {"/usr/", "/lib/", "/lib32/", "/lib64/", "/bin/", "/sbin/"};
  return std::ranges::any_of(kPrefixes, [&](const char* prefix) { return path.starts_with(prefix); }) &&
         !path.starts_with("/usr/local/") && !path.starts_with("/usr/src/");
}

std::string readSmallFile(const std::string& path) {
  constexpr uintmax_t kMaxBytes = 8 << 20;
  std::error_code ignoredError;
  std::ostringstream text;
  if (fs::file_size(path, ignoredError) <= kMaxBytes) text << std::ifstream(path).rdbuf();
  return std::move(text).str();
}

void BotIdentity::runProbeOnce() {
  if (accessLog_) return;
  workingDirectory_ = fs::weakly_canonical(fs::current_path() / command_.directory / ".");
  ProcessCommand command = command_;
  const auto runProbe = [&] {
    command.accessLog = std::make_shared<FileAccessLog>();
    hasAnswered_ = probeBot(command);
  };
  runProbe();
  // A wrapper that builds or caches on first use runs other files from its second start on.
  if (command.accessLog->hasReadOwnOutput()) runProbe();
  computeProbeDigest(command.accessLog->listInputs());
  if (const std::string cause = command.accessLog->getIncompleteCause(); !cause.empty()) {
    logWarning(fmt::format("cannot trace the files of {}, because {}; it counts as a new bot",
                           truncateForDisplay(joinShellArguments(command_.arguments)), cause));
    std::random_device randomDevice;
    digest_ = computeDigest({digest_, std::to_string(randomDevice()), std::to_string(randomDevice())});
  }
  accessLog_ = command.accessLog;
}

void BotIdentity::computeProbeDigest(const std::vector<InputFile>& inputs) {
  std::map<std::string, std::string> contentsByPath;
  std::vector<std::string> texts = command_.arguments;
  std::vector<std::string> originParts;
  for (const InputFile& input : inputs) {
    if (isSystemFile(input.path)) continue;
    probedInputs_.emplace(input.path, input.isRead);
    if (input.stamp.empty()) continue;
    contentsByPath[input.path] = describeContent(input);
    originParts.push_back(toRecordPath(input.path));
    if (input.isRead) texts.push_back(readSmallFile(input.path));
  }
  origin_ = computeDigest(originParts);

  // Files are named relative to the entry file, so that a renamed or copied bot keeps its digest.
  std::vector<std::string> parts = listMentionedVariables(texts);
  parts.push_back(salt_);
  fs::path entryDirectory;
  for (const std::string& argument : command_.arguments) {
    std::error_code ignoredError;
    const auto isNamedByArgument = [&](const auto& item) {
      return item.second != kPresentContent &&
             fs::equivalent(item.first, fs::path(workingDirectory_) / argument, ignoredError);
    };
    const auto file = std::ranges::find_if(contentsByPath, isNamedByArgument);
    parts.push_back(file == contentsByPath.end() ? argument : file->second);
    if (file == contentsByPath.end()) continue;
    if (entryDirectory.empty()) entryDirectory = fs::path(file->first).parent_path();
    contentsByPath.erase(file);
  }
  std::multiset<std::string> otherFiles;
  for (const auto& [path, content] : contentsByPath) {
    std::string name = getPathInside(path, entryDirectory);
    if (name.empty()) name = getPathInside(path, workingDirectory_);
    if (name.empty()) name = fs::path(path).filename();
    otherFiles.insert(fmt::format("{} {}", name, content));
  }
  parts.insert(parts.end(), otherFiles.begin(), otherFiles.end());
  digest_ = computeDigest(parts);
}

std::string BotIdentity::toRecordPath(const std::string& path) const {
  const std::string relativePath = isSystemFile(path) ? "" : getPathInside(path, workingDirectory_);
  return relativePath.empty() ? path : relativePath;
}

std::vector<std::string> BotIdentity::listMismatches(const std::vector<FileRecord>& records) const {
  std::set<std::string> mismatches;
  for (const FileRecord& record : records) {
    if (!record.origin.empty() && record.origin != origin_) return {origin_};
    const std::string content =
        describeCurrentContent(fs::path(workingDirectory_) / record.path,
                               record.content != kPresentContent && record.content != kMissingContent);
    if (content != record.content) mismatches.insert(fmt::format("{} {}", record.path, content));
  }
  return {mismatches.begin(), mismatches.end()};
}

std::string BotIdentity::getDigest() {
  const std::scoped_lock lock(mutex_);
  runProbeOnce();
  return digest_;
}

void BotIdentity::selectDigest(const FileRecordLoader& loadRecords,
                               std::map<std::string, std::string>& originsByDigest) {
  const std::scoped_lock lock(mutex_);
  runProbeOnce();
  while (!isSelected_) {
    const auto other = originsByDigest.find(digest_);
    std::vector<std::string> parts = other != originsByDigest.end() && other->second != origin_
                                         ? std::vector{origin_}
                                         : listMismatches(loadRecords(digest_));
    isSelected_ = parts.empty();
    parts.push_back(digest_);
    if (!isSelected_) digest_ = computeDigest(parts);
  }
  originsByDigest.emplace(digest_, origin_);
}

std::vector<FileRecord> BotIdentity::listRecords() {
  const std::shared_ptr<FileAccessLog> accessLog = getAccessLog();
  std::vector<FileRecord> records;
  if (!accessLog) return records;
  for (const InputFile& input : accessLog->listInputs()) {
    const bool isSystem = isSystemFile(input.path);
    if (isSystem ? !input.isRead : probedInputs_.contains({input.path, input.isRead})) continue;
    records.push_back({isSystem ? "" : origin_, toRecordPath(input.path), describeContent(input)});
  }
  if (!accessLog->getIncompleteCause().empty()) records.push_back({origin_, "", kUnknownContent});
  return records;
}

std::vector<std::string> BotIdentity::listFiles() {
  const std::scoped_lock lock(mutex_);
  runProbeOnce();
  std::vector<std::string> paths;
  for (const InputFile& input : accessLog_->listInputs()) {
    if (input.isRead && !isSystemFile(input.path)) paths.push_back(input.path);
  }
  return paths;
}

bool BotIdentity::hasAnsweredProbe() {
  const std::scoped_lock lock(mutex_);
  runProbeOnce();
  return hasAnswered_;
}

std::shared_ptr<FileAccessLog> BotIdentity::getAccessLog() {
  const std::scoped_lock lock(mutex_);
  return accessLog_;
}

}  // namespace turf
