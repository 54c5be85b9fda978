#include "maps/text_file.hpp"

#include <algorithm>

namespace turf {

std::string_view stripByteOrderMark(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  return text.substr(text.substr(0, kByteOrderMark.size()) == kByteOrderMark ? kByteOrderMark.size() : 0);
}

std::string_view consumeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(std::min<size_t>(text.size(), text.substr(0, 2) == "\r\n" ? 2 : 1));
  return line;
}

}  // namespace turf
