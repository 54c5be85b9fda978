// Reads files, and records which are the command's inputs, so that no output replaces one.
#pragma once

#include <cstddef>
#include <string>

namespace turf {

// Reads the file or pipe at `path`, strips its byte order mark, and registers it as an input. Throws
// std::runtime_error with `path` and the cause if reading fails or the size exceeds `limitMegabytes`.
std::string readInputFile(const std::string& path, size_t limitMegabytes);
// Reads at most `byteCount` bytes, unmodified, and does not register the file. Throws std::runtime_error.
std::string readFilePrefix(const std::string& path, size_t byteCount);

// For an input that is read by other means, such as a bot's script. Thread-safe.
void registerInputFile(const std::string& path);
// Compares file identities, so links and other spellings of a registered path match too. Thread-safe.
bool isInputFile(const std::string& path);

}  // namespace turf
