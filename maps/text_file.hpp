// Text as editors save it: with a UTF-8 byte order mark and LF, CRLF or CR line endings.
#pragma once

#include <string_view>

namespace turf {

std::string_view stripByteOrderMark(std::string_view text);
// Removes the first line from `text`, and returns it without its LF, CRLF or CR.
std::string_view consumeLine(std::string_view& text);

}  // namespace turf
