// The only way in which commands write files. A write is atomic, also through a symbolic link, and never
// replaces an input of the command (see input_file.hpp), a file of another kind, or another game's replay.
// Every function throws std::runtime_error with the path and the cause.
#pragma once

#include <string>
#include <string_view>

#include "arena/util/file_kind.hpp"

namespace turf {

void writeOutputFile(const std::string& path, FileKind kind, std::string_view contents);
// Throws if writeOutputFile would, as far as that is known without the contents. Writes nothing.
void checkOutputFile(const std::string& path, FileKind kind);

// Writes a replay whose name turf chose. If `path` holds another game or another kind of file, it uses
// STEM.2.json, STEM.3.json and so on. Returns the path that it wrote.
std::string writeReplayWithUniqueName(const std::string& path, std::string_view contents);

// Like writeOutputFile, but for a file that the command reads in order to update it, such as a checkpoint.
void updateInputFile(const std::string& path, FileKind kind, std::string_view contents);

}  // namespace turf
