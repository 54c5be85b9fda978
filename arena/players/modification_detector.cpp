#include "arena/players/modification_detector.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "arena/process/file_access_log.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

bool isFile(const fs::path& path) {
  std::error_code ignoredError;
  return fs::is_regular_file(path, ignoredError);
}

bool hasCodeExtension(const fs::path& path) {
  constexpr std::string_view kExtensions =
      " .class .jar .py .pyc .js .mjs .ts .dll .exe .so .rb .lua .php .pl .sh .go .java .dart .wasm ";
  return kExtensions.contains(" " + path.extension().string() + " ");
}

// Lists code files recursively, for directory arguments as in `java -cp classes Player`.
std::vector<fs::path> listCodeFiles(const fs::path& directory) {
  constexpr int kMaxEntryCount = 20000;
  std::vector<fs::path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(directory, fs::directory_options::skip_permission_denied, error);
  for (int entryCount = 0; entry != fs::end(entry) && entryCount < kMaxEntryCount;
       entry.increment(error), ++entryCount) {
    if (hasCodeExtension(*entry) && isFile(*entry)) files.push_back(*entry);
  }
  return files;
}

// A path may be the entire argument, or a token in it, as in "--weights=net.bin" or "exec ./bot".
std::vector<fs::path> findReferencedFiles(std::string argument, const fs::path& directory) {
  if (isFile(directory / argument)) return {directory / argument};
  std::vector<fs::path> codeFiles =
      argument.empty() ? std::vector<fs::path>() : listCodeFiles(directory / argument);
  if (!codeFiles.empty()) return codeFiles;
  const auto isSeparator = [](char character) { return std::string_view("=:,;'\"").contains(character); };
  std::ranges::replace_if(argument, isSeparator, ' ');
  std::vector<fs::path> files;
  for (const auto token : std::views::split(argument, ' ')) {
    if (fs::path path = directory / std::string_view(token); isFile(path)) files.push_back(std::move(path));
  }
  return files;
}

// Returns an empty path if `program` contains a slash or is not found on PATH.
fs::path findOnPath(const std::string& program) {
  const char* searchPath = std::getenv("PATH");
  if (searchPath == nullptr || program.contains('/')) return {};
  for (const auto directory : std::views::split(std::string_view(searchPath), ':')) {
    if (fs::path path = fs::path(std::string_view(directory)) / program; isFile(path)) return path;
  }
  return {};
}

}  // namespace

ModificationDetector::ModificationDetector(const ProcessCommand& command) {
  const auto watchFile = [this](const fs::path& file) {
    // Other files are ignored, since the bot itself may write them.
    if (hasCodeExtension(file) || access(file.c_str(), X_OK) == 0) stampsByPath_[file] = getFileStamp(file);
  };
  watchFile(findOnPath(command.arguments.front()));
  for (const std::string& argument : command.arguments)
    std::ranges::for_each(findReferencedFiles(argument, command.directory), watchFile);
}

void ModificationDetector::throwIfModified() const {
  for (const auto& [path, stamp] : stampsByPath_) {
    if (getFileStamp(path) != stamp) throwModifiedError(path);
  }
}

void throwModifiedError(const std::string& path) {
  throw std::runtime_error(path + " was modified during the run; use an unchanging copy");
}

}  // namespace turf
