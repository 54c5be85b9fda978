#include "arena/players/bot_list.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>

#include "arena/process/command_line.hpp"
#include "arena/text/strings.hpp"
#include "arena/util/input_file.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

// Quotes around the entire value are removed, as in other config formats, unless they enclose an existing
// path, which may contain spaces.
std::string parseBotSpec(std::string_view value) {
  const std::string spec(stripShellComment(value));
  const std::vector<std::string> arguments = splitCommandLine(spec);
  std::error_code ignoredError;
  const bool isFullyQuoted = arguments.size() == 1 && spec.find_first_of("'\"") == 0;
  return isFullyQuoted && !std::filesystem::exists(arguments.front(), ignoredError) ? arguments.front()
                                                                                    : spec;
}

}  // namespace

BotList::BotList(const std::string& path) {
  constexpr size_t kMaxFileMegabytes = 1;
  constexpr const char* kNoBreakSpace = "\u00A0";  // occurs in text pasted from web pages
  if (path.empty()) return;
  const std::string text =
      boost::replace_all_copy(readInputFile(path, kMaxFileMegabytes), kNoBreakSpace, " ");
  if (text.contains('\0')) throw std::runtime_error(path + " contains a NUL byte; expected UTF-8 text");
  std::string_view remainingText = text;
  for (int lineNumber = 1; !remainingText.empty(); ++lineNumber) {
    const std::string line = boost::trim_copy(std::string(consumeLine(remainingText)));
    try {
      if (!line.empty() && !line.starts_with('#')) addEntry(line);
    } catch (const std::invalid_argument& error) {
      throw std::runtime_error(fmt::format("{}, line {}: {}", path, lineNumber, error.what()));
    }
  }
  if (entries_.empty()) throw std::runtime_error(path + " defines no bots; expected NAME = BOT lines");
}

void BotList::addEntry(std::string_view line) {
  constexpr size_t kMaxBotCount = 1000;
  const size_t equalsIndex = line.find('=');
  const std::string name = boost::trim_copy(std::string(line.substr(0, equalsIndex)));
  const std::string spec =
      equalsIndex == std::string_view::npos ? "" : parseBotSpec(line.substr(equalsIndex + 1));
  // Without the character check, "@planner:work=50" would define a bot named "@planner:work".
  if (name.empty() || spec.empty() || name.find_first_of("@:/") != std::string_view::npos) {
    throw std::invalid_argument(
        fmt::format("expected NAME = BOT, with no @, : or / in NAME, got '{}'", truncateForDisplay(line)));
  }
  if (findEntry(name) != nullptr)
    throw std::invalid_argument(fmt::format("duplicate bot name '{}'", truncateForDisplay(name)));
  if (entries_.size() == kMaxBotCount)
    throw std::invalid_argument(fmt::format("exceeded the limit of {} bots", kMaxBotCount));
  entries_.push_back({name, spec});
}

std::vector<std::string> BotList::getNames() const {
  std::vector<std::string> names;
  names.reserve(entries_.size());
  for (const Entry& entry : entries_) names.push_back(entry.name);
  return names;
}

Bot BotList::resolveNameOrSpec(const std::string& nameOrSpec) const {
  const Entry* entry = findEntry(nameOrSpec);
  if (entry == nullptr) return resolveBot(nameOrSpec);
  Bot bot = resolveBot(entry->spec);
  bot.name = entry->name;
  return bot;
}

const BotList::Entry* BotList::findEntry(std::string_view name) const {
  for (const Entry& entry : entries_) {
    if (entry.name.size() == name.size() && boost::iequals(entry.name, name)) return &entry;
  }
  return nullptr;
}

}  // namespace turf
