// A private temporary directory, removed recursively by the destructor.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "arena/util/file_descriptor.hpp"

namespace turf {

class TemporaryDirectory {
 public:
  TemporaryDirectory()
      : path_(std::filesystem::absolute(std::filesystem::temp_directory_path() / "turf-XXXXXX")) {
    if (mkdtemp(path_.data()) == nullptr) throwSystemError("cannot create directory " + path_);
  }
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory() {
    std::error_code ignoredError;
    std::filesystem::remove_all(path_, ignoredError);
  }

  const std::string& getPath() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

}  // namespace turf
