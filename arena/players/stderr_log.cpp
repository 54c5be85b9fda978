#include "arena/players/stderr_log.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>
#include <deque>

#include "arena/players/player.hpp"
#include "arena/text/strings.hpp"
#include "maps/text_file.hpp"

namespace turf {

void appendToLog(std::string& log, std::string_view text) {
  log += text;
  if (log.size() > kMaxLogBytes) log.erase(0, log.size() - kMaxLogBytes);
}

std::string summarizeLog(std::string_view log) {
  constexpr size_t kMaxLineCount = 3;
  std::deque<std::string> lines;
  while (!log.empty()) {
    const std::string_view line = consumeLine(log);
    const std::string text = boost::trim_copy(std::string(line));
    const bool isStackFrame =
        !line.starts_with(text) && (text.starts_with("at ") || text.starts_with("File "));
    if (text.empty() || isStackFrame) continue;
    lines.push_back(truncateForDisplay(text));
    if (lines.size() > kMaxLineCount) lines.pop_front();
  }
  return fmt::to_string(fmt::join(lines, " | "));
}

}  // namespace turf
