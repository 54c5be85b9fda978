#include "arena/util/input_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>

#include "arena/util/file_descriptor.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

// Paths rather than inode numbers, which the file system reuses once a file is replaced.
struct InputRegistry {
  std::mutex mutex;
  std::set<std::string> paths;
};

InputRegistry& getInputRegistry() {
  static InputRegistry registry;
  return registry;
}

}  // namespace

std::string readInputFile(const std::string& path, size_t limitMegabytes) {
  constexpr size_t kMegabyte = 1 << 20;
  const size_t limit = limitMegabytes * kMegabyte;
  registerInputFile(path);
  // A pipe has no size, so it is read up to the limit.
  std::error_code noSize;
  const bool isTooLarge = std::filesystem::file_size(path, noSize) > limit && !noSize;
  std::string text = isTooLarge ? std::string() : readFilePrefix(path, limit + 1);
  if (isTooLarge || text.size() > limit) {
    throw std::runtime_error(path + ": file size exceeds the limit of " + std::to_string(limitMegabytes) +
                             " MB");
  }
  text.erase(0, text.size() - stripByteOrderMark(text).size());
  return text;
}

std::string readFilePrefix(const std::string& path, size_t byteCount) {
  constexpr size_t kChunkByteCount = 1 << 16;
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::array<char, kChunkByteCount> chunk; file && bytes.size() < byteCount;) {
    file.read(chunk.data(), std::min(chunk.size(), byteCount - bytes.size()));
    bytes.append(chunk.data(), file.gcount());
  }
  if (!file && !file.eof()) throwSystemError("cannot read " + path);
  return bytes;
}

void registerInputFile(const std::string& path) {
  std::error_code ignoredError;
  if (!std::filesystem::is_regular_file(path, ignoredError)) return;
  InputRegistry& registry = getInputRegistry();
  const std::scoped_lock lock(registry.mutex);
  registry.paths.insert(std::filesystem::absolute(path));
}

bool isInputFile(const std::string& path) {
  InputRegistry& registry = getInputRegistry();
  const std::scoped_lock lock(registry.mutex);
  return std::ranges::any_of(registry.paths, [&path](const std::string& inputPath) {
    std::error_code ignoredError;
    return std::filesystem::equivalent(path, inputPath, ignoredError);
  });
}

}  // namespace turf
