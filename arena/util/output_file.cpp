#include "arena/util/output_file.hpp"

#include <fmt/core.h>

#include <atomic>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "arena/util/file_descriptor.hpp"
#include "arena/util/input_file.hpp"
#include "arena/util/json.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

namespace fs = std::filesystem;

// Where a write goes once symbolic links are followed.
struct Destination {
  fs::path path;
  // A device, a pipe, or an open descriptor such as /dev/stdout: it is appended to, and cannot be replaced.
  bool isStream = false;
};

[[noreturn]] void throwWriteError(const std::string& path, int errorNumber) {
  throw std::system_error(errorNumber, std::generic_category(), "cannot write " + path);
}

// Follows links one at a time, because fs::canonical fails on a link whose target does not exist yet.
Destination resolveDestination(const std::string& path) {
  constexpr int kMaxLinkCount = 40;
  if (path.empty()) throw std::runtime_error("expected an output path, got an empty string");
  fs::path target = fs::absolute(path);
  for (int linkCount = 0; linkCount < kMaxLinkCount; ++linkCount) {
    std::error_code error;
    const fs::path directory = fs::canonical(target.parent_path(), error);
    if (error) throwWriteError(path, error.value());
    target = directory / target.filename();
    const fs::file_status status = fs::symlink_status(target, error);
    if (fs::is_directory(status)) throwWriteError(path, EISDIR);
    if (error && error != std::errc::no_such_file_or_directory) throwWriteError(path, error.value());
    if (directory.string().starts_with("/proc/")) return {target, true};
    if (!fs::is_symlink(status)) return {target, fs::exists(status) && !fs::is_regular_file(status)};
    target = directory / fs::read_symlink(target);
  }
  throwWriteError(path, ELOOP);
}

bool hasContents(const Destination& destination) {
  return !destination.isStream && fs::exists(destination.path) && !fs::is_empty(destination.path);
}

[[noreturn]] void throwConflict(const std::string& path, std::string_view reason) {
  throw std::runtime_error(fmt::format("{} {}; not overwriting it", path, reason));
}

void checkNotInput(const std::string& path) {
  if (isInputFile(path)) throwConflict(path, "is an input of this command");
}

Destination checkDestination(const std::string& path, FileKind kind) {
  Destination destination = resolveDestination(path);
  if (hasContents(destination)) {
    const FileKind existingKind = detectFileKind(destination.path);
    if (existingKind != kind && existingKind != FileKind::kOther) {
      throwConflict(path, fmt::format("is {}, and the output is {}", describeFileKind(existingKind),
                                      describeFileKind(kind)));
    }
    if (existingKind != kind && kind == FileKind::kPage)
      throwConflict(path, "exists and is not an HTML file");
  }
  // rename ignores the permissions of the file that it replaces.
  if (access(destination.path.c_str(), W_OK) != 0 && errno != ENOENT) throwWriteError(path, errno);
  if (!destination.isStream && access(destination.path.parent_path().c_str(), W_OK) != 0)
    throwWriteError(path, errno);
  return destination;
}

// A replay without its timings, which differ between two runs of the same game.
Json parseReplayWithoutTimings(std::string_view text) {
  Json replay = parseJson(text, "the replay");
  for (Json& turn : replay.at("turns")) {
    for (Json& response : turn) response.erase("ms");
  }
  return replay;
}

bool isSameGame(const fs::path& replayPath, std::string_view contents) {
  constexpr size_t kMaxReplayBytes = size_t{kMaxJsonMegabytes} << 20;
  try {
    const std::string savedText = readFilePrefix(replayPath, std::max(kMaxReplayBytes, contents.size() + 1));
    return savedText == contents ||
           parseReplayWithoutTimings(stripByteOrderMark(savedText)) == parseReplayWithoutTimings(contents);
  } catch (const std::exception&) {
    return false;  // another referee's log, the contest server's format, or a damaged file
  }
}

void writeBytes(const FileDescriptor& file, std::string_view bytes, const std::string& path) {
  while (!bytes.empty()) {
    const ssize_t byteCount = write(file.get(), bytes.data(), bytes.size());
    if (byteCount < 0 && errno != EINTR) throwWriteError(path, errno);
    if (byteCount > 0) bytes.remove_prefix(byteCount);
  }
}

// With `mayReplace` false, returns false if another process has created the file meanwhile.
bool writeAtomically(const std::string& path, const fs::path& target, std::string_view contents,
                     bool mayReplace) {
  constexpr mode_t kNewFileMode = 0666;
  static std::atomic<uint64_t> writeCount = 0;
  const fs::path temporaryPath =
      target.parent_path() / fmt::format(".turf-{}-{}.part", getpid(), writeCount++);
  const FileDescriptor file(
      open(temporaryPath.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kNewFileMode));
  if (!file.isOpen()) {
    // The name is left over from a killed process with the same ID.
    if (errno == EEXIST) return writeAtomically(path, target, contents, mayReplace);
    throwWriteError(path, errno);
  }
  try {
    writeBytes(file, contents, path);
    if (mayReplace && fs::exists(target)) {
      fs::permissions(temporaryPath, fs::status(target).permissions());
      // Otherwise a power failure could lose both the old and the new contents.
      if (fsync(file.get()) != 0) throwWriteError(path, errno);
    }
    if (!mayReplace && link(temporaryPath.c_str(), target.c_str()) != 0 && errno == EEXIST) {
      unlink(temporaryPath.c_str());
      return false;
    }
    // After a successful link, rename does nothing. It serves file systems that have no hard links.
    if (rename(temporaryPath.c_str(), target.c_str()) != 0) throwWriteError(path, errno);
  } catch (...) {
    unlink(temporaryPath.c_str());
    throw;
  }
  unlink(temporaryPath.c_str());
  return true;
}

}  // namespace

void writeOutputFile(const std::string& path, FileKind kind, std::string_view contents) {
  checkNotInput(path);
  updateInputFile(path, kind, contents);
}

void checkOutputFile(const std::string& path, FileKind kind) {
  checkNotInput(path);
  checkDestination(path, kind);
}

std::string writeReplayWithUniqueName(const std::string& path, std::string_view contents) {
  std::string candidate = path;
  for (int number = 2;; ++number) {
    const Destination destination = resolveDestination(candidate);
    if (writeAtomically(candidate, destination.path, contents, false)) return candidate;
    if (hasContents(destination) && isSameGame(destination.path, contents)) return candidate;
    candidate =
        fs::path(path).replace_extension(fmt::format("{}{}", number, fs::path(path).extension().string()));
  }
}

void updateInputFile(const std::string& path, FileKind kind, std::string_view contents) {
  const Destination destination = checkDestination(path, kind);
  if (destination.isStream) {
    const FileDescriptor stream(open(destination.path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!stream.isOpen()) throwWriteError(path, errno);
    writeBytes(stream, contents, path);
    return;
  }
  if (kind == FileKind::kReplay && hasContents(destination) && detectFileKind(destination.path) == kind &&
      !isSameGame(destination.path, contents)) {
    throwConflict(path, "is the replay of another game");
  }
  writeAtomically(path, destination.path, contents, true);
}

}  // namespace turf
