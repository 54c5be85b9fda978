// Plain file I/O for setting up and inspecting tests, without the product's overwrite protection.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace turf {

inline void writeFile(const std::string& path, std::string_view contents) {
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
  file << contents;
  file.close();
}

inline std::string readFile(const std::string& path) {
  std::string contents(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(contents.data(), contents.size());
  return contents;
}

}  // namespace turf
