// The identity of a process bot, derived from the files that it really uses. See docs/matches.md.
//
// A traced probe turn gives the digest, which is therefore equal on machines with the same files. Files that
// only later turns or other maps use are stored with the games as FileRecords. If a stored record no longer
// matches, the bot gets another digest.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "arena/process/file_access_log.hpp"
#include "arena/process/subprocess.hpp"

namespace turf {

// A file that stored games depend on, and that the bot's digest does not cover.
struct FileRecord {
  // Identifies the location of the bot, since a copy of it elsewhere loads other files. Empty for a file of
  // the operating system.
  std::string origin;
  std::string path;     // relative to the bot's working directory if it is inside it
  std::string content;  // the SHA-256, "present" if the bot only looked it up, or "missing"
};

// The distribution's interpreters and libraries differ between the machines of a cluster, so they are checked
// through records and left out of the digest.
bool isSystemFile(std::string_view path);
// Returns an empty string for a file over 8 MB, which is a runtime or data.
std::string readSmallFile(const std::string& path);

using FileRecordLoader = std::function<std::vector<FileRecord>(const std::string& digest)>;

// Thread-safe. A method that needs the probe runs it on first use, and throws SpawnError if it cannot start.
class BotIdentity {
 public:
  // `salt` is any further text that the digest must cover.
  BotIdentity(ProcessCommand command, std::string salt)
      : command_(std::move(command)), salt_(std::move(salt)) {}

  const ProcessCommand& getCommand() const { return command_; }
  std::string getDigest();
  // Settles on a digest whose stored records all match. It differs from those that `originsByDigest` has for
  // other locations, and is added there. Later calls keep the digest.
  void selectDigest(const FileRecordLoader& loadRecords, std::map<std::string, std::string>& originsByDigest);
  std::vector<FileRecord> listRecords();
  // The absolute paths of the files that the bot has read or executed so far, except the operating system's.
  std::vector<std::string> listFiles();
  bool hasAnsweredProbe();

  // The log that games must be traced into, or null while nothing has asked for the identity.
  std::shared_ptr<FileAccessLog> getAccessLog();

 private:
  void runProbeOnce();
  void computeProbeDigest(const std::vector<InputFile>& inputs);
  std::vector<std::string> listMismatches(const std::vector<FileRecord>& records) const;
  std::string toRecordPath(const std::string& path) const;

  ProcessCommand command_;
  std::string salt_;
  std::mutex mutex_;
  std::shared_ptr<FileAccessLog> accessLog_;
  std::string workingDirectory_;
  std::string digest_;
  std::string origin_;
  bool hasAnswered_ = false;
  bool isSelected_ = false;
  std::set<std::pair<std::string, bool>> probedInputs_;  // path and isRead
};

}  // namespace turf
