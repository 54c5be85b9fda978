// The directory of turf.toml. Paths and commands in that file are relative to it.
#pragma once

#include <filesystem>
#include <string>

#include "arena/cli/options.hpp"
#include "arena/util/named_bots.hpp"

namespace turf {

enum class ValueType { kFlag, kFile, kDirectory, kCommandLine, kOther };

// Derived from the option's placeholder.
ValueType getValueType(const Option& option);

class ProjectDirectory {
 public:
  // `path` is relative to the working directory, and empty if it is the working directory.
  explicit ProjectDirectory(std::filesystem::path path) : path_(std::move(path)) {}

  // Makes the paths in `value` valid in the working directory. Throws std::invalid_argument.
  std::string rebaseValue(const std::string& value, ValueType type) const;
  // `buildCommand` may be empty. Throws std::invalid_argument.
  NamedBot createNamedBot(const std::string& name, const std::string& runCommand,
                          const std::string& buildCommand) const;

 private:
  std::string rebasePath(const std::string& path) const;
  std::string rebaseIfExists(const std::string& text) const;
  std::string rebaseCommandLine(const std::string& commandLine) const;

  std::filesystem::path path_;
};

}  // namespace turf
