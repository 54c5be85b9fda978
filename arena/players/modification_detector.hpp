// Detects that a bot was rebuilt during a run, which would mix the results of two versions.
#pragma once

#include <map>
#include <string>

#include "arena/process/subprocess.hpp"

namespace turf {

// Watches the programs and scripts that the command line names, so it works without tracing.
class ModificationDetector {
 public:
  explicit ModificationDetector(const ProcessCommand& command);
  // Throws std::runtime_error.
  void throwIfModified() const;

 private:
  std::map<std::string, std::string> stampsByPath_;
};

[[noreturn]] void throwModifiedError(const std::string& path);

}  // namespace turf
