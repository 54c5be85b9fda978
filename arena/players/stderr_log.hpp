// Retention and quotation of a bot's stderr. Both keep the end, which has the cause of a crash.
#pragma once

#include <string>
#include <string_view>

namespace turf {

// Appends `text`, and keeps the last kMaxLogBytes of `log`.
void appendToLog(std::string& log, std::string_view text);
// Returns the last few lines of `log` as one line, leaving out the indented frames of a stack trace.
std::string summarizeLog(std::string_view log);

}  // namespace turf
