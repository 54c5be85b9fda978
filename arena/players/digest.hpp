// Content digests, which identify a bot independently of its name and path.
#pragma once

#include <string>
#include <vector>

namespace turf {

// Hexadecimal SHA-256 of the length-prefixed `parts`.
std::string computeDigest(const std::vector<std::string>& parts);
// Hexadecimal SHA-256 of the content, memoized by getFileStamp. Throws std::system_error.
std::string computeFileDigest(const std::string& path);
// Hashes the built-in bots' sources, `spec`, and any file that `spec` references.
std::string computeBuiltinDigest(const std::string& spec);

}  // namespace turf
