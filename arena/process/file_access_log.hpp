// The files that traced processes looked up, read or executed, and did not write.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace turf {

// kUpdate is an O_RDWR open, which counts as a write only if the file then changes.
enum class AccessKind { kLookup, kRead, kExecute, kUpdate, kWrite };

// Returns a string that changes with the file's content: empty if `path` does not exist, and
// kSpecialFileStamp if it is not a regular file. Follows symbolic links.
std::string getFileStamp(const std::string& path);
constexpr const char* kSpecialFileStamp = "special";

struct InputFile {
  std::string path;   // absolute
  std::string stamp;  // at the first access
  bool isRead;        // false if the processes only learned whether it exists
};

// Thread-safe.
class FileAccessLog {
 public:
  // Called before the system call takes effect. `path` is absolute.
  void recordAccess(const std::string& path, AccessKind kind);
  // Records that the processes may depend on something other than the listed files. The first cause is kept.
  void markIncomplete(const std::string& cause);

  // Sorted by path.
  std::vector<InputFile> listInputs() const;
  // Returns an empty string if the log is complete.
  std::string getIncompleteCause() const;
  // Whether a file was both written and read, as by a wrapper that compiles the bot on first use.
  bool hasReadOwnOutput() const;
  // Returns an input that was read in two versions, or an empty string.
  std::string findModifiedInput() const;

 private:
  struct Entry {
    std::string stamp;
    bool isRead = false;
    bool isUpdatable = false;
    bool isWritten = false;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::map<std::string, const Entry*> modifiedEntries_;
  std::string incompleteCause_;
};

}  // namespace turf
