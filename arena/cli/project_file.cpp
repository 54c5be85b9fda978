// toml++ is slow to compile, so only this file includes it.
#include "arena/cli/project_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <toml++/toml.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <map>
#include <set>

#include "arena/cli/project_directory.hpp"
#include "arena/text/strings.hpp"
#include "arena/text/suggestion.hpp"
#include "arena/util/input_file.hpp"

namespace turf {
namespace {

constexpr const char* kBotsTableName = "bots";

// toml++ recurses once for each part of a dotted key, and does not limit their number.
void checkLineLengths(std::string_view text, const std::string& path) {
  constexpr size_t kMaxLineLength = 10000;
  int lineNumber = 0;
  for (const std::string_view line : splitString(text, '\n')) {
    ++lineNumber;
    if (line.size() <= kMaxLineLength) continue;
    throw std::runtime_error(fmt::format("{}, line {}: expected at most {} bytes per line, got {}", path,
                                         lineNumber, kMaxLineLength, line.size()));
  }
}

// A command's options, bound to an instance that only serves to validate values.
struct CommandSchema {
  std::unique_ptr<Subcommand> command;
  Options options;

  const Option* findOption(std::string_view key) const {
    const auto option = std::ranges::find(options.getOptions(), key, &Option::projectKey);
    return key.empty() || option == options.getOptions().end() ? nullptr : &*option;
  }
  void appendKeys(std::vector<std::string>& keys) const {
    for (const Option& option : options.getOptions()) {
      if (!option.projectKey.empty()) keys.push_back(option.projectKey);
    }
  }
};

class ProjectFileParser {
 public:
  ProjectFileParser(const std::string& path, const CommandRegistry& registry, std::string commandName)
      : path_(path),
        directory_(std::filesystem::path(path).parent_path()),
        commandName_(std::move(commandName)) {
    for (const CommandRegistry::Entry& entry : registry.commands) {
      CommandSchema& schema = schemas_[entry.name];
      schema.command = entry.createCommand();
      schema.command->declareOptions(schema.options);
    }
  }

  ProjectSettings parseFile() {
    // `league` and `referee` are both commands and options, so the value's type decides.
    for (const toml::table document = parseDocument(); const auto& [key, node] : document) {
      const toml::table* table = node.as_table();
      if (table == nullptr) {
        parseSharedKey(key, node);
      } else if (key == kBotsTableName) {
        parseBots(*table);
      } else {
        parseCommandTable(key, *table);
      }
    }
    return std::move(settings_);
  }

 private:
  [[noreturn]] void throwError(const toml::source_region& source, std::string_view message) const {
    throw std::runtime_error(
        fmt::format("{}, line {}: {}", path_, source.begin.line, replaceControlCharacters(message)));
  }

  [[noreturn]] void throwUnknownKey(const toml::key& key, std::string_view location,
                                    const std::vector<std::string>& validKeys) const {
    const std::string unknownKey = truncateForDisplay(key.str());
    const std::string suggestion =
        validKeys.empty()
            ? ""
            : "; the nearest valid key is " + findNearestName(boost::to_lower_copy(unknownKey), validKeys);
    throwError(key.source(), fmt::format("unknown key \"{}\" {}{}", unknownKey, location, suggestion));
  }

  toml::table parseDocument() const {
    constexpr size_t kMaxFileMegabytes = 1;
    const std::string text = readInputFile(path_, kMaxFileMegabytes);
    if (text.contains('\0')) throw std::runtime_error(path_ + " contains a NUL byte; expected UTF-8 text");
    checkLineLengths(text, path_);
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      throwError(error.source(), error.description());
    }
  }

  void parseSharedKey(const toml::key& key, const toml::node& node) {
    std::set<ValueType> valueTypes;
    std::vector<std::string> validKeys;
    for (const auto& [name, schema] : schemas_) {
      schema.appendKeys(validKeys);
      if (const Option* option = schema.findOption(key)) valueTypes.insert(getValueType(*option));
    }
    if (valueTypes.empty()) throwUnknownKey(key, "at the top level", validKeys);
    if (valueTypes.size() > 1) {
      throwError(
          key.source(),
          fmt::format("{} has different meanings in different commands; expected it in a command's table",
                      key.str()));
    }
    for (const auto& [name, schema] : schemas_) {
      if (const Option* option = schema.findOption(key)) parseDefault(name, *option, node, true);
    }
  }

  void parseCommandTable(const toml::key& tableKey, const toml::table& table) {
    const std::string name(tableKey.str());
    std::vector<std::string> validKeys;
    if (!schemas_.contains(name)) {
      for (const auto& [command, schema] : schemas_) validKeys.push_back(command);
      throwUnknownKey(tableKey, "for a table", validKeys);
    }
    const CommandSchema& schema = schemas_.at(name);
    schema.appendKeys(validKeys);
    for (const auto& [key, node] : table) {
      const Option* option = schema.findOption(key);
      if (option == nullptr) throwUnknownKey(key, fmt::format("in [{}]", name), validKeys);
      parseDefault(name, *option, node, false);
    }
  }

  void parseDefault(const std::string& command, const Option& option, const toml::node& node, bool isShared) {
    try {
      std::vector<std::string> values = formatValues(option, node);
      for (std::string& value : values) {
        value = directory_.rebaseValue(value, getValueType(option));
        option.validateAndAssign(value);
      }
      if (command == commandName_) settings_.defaults.push_back({option.projectKey, values, isShared});
    } catch (const std::exception& error) {
      throwError(node.source(),
                 fmt::format("{}, for `turf {}`: {}", option.projectKey, command, error.what()));
    }
  }

  // Converts `node` to the texts that the command line would give.
  static std::vector<std::string> formatValues(const Option& option, const toml::node& node) {
    if (getValueType(option) == ValueType::kFlag) {
      if (!node.is_boolean()) throw UsageError("expected true or false");
      return std::vector<std::string>(node.as_boolean()->get() ? 1 : 0);
    }
    if (!node.is_array()) return {formatScalar(node)};
    std::vector<std::string> values;
    for (const toml::node& element : *node.as_array()) values.push_back(formatScalar(element));
    if (option.isRepeatable) return values;
    // A list in one value, as in --sprt E0,E1.
    if (option.placeholder.contains(',')) return {fmt::format("{}", fmt::join(values, ","))};
    throw UsageError("expected one value, got an array");
  }

  static std::string formatScalar(const toml::node& node) {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (node.is_floating_point()) return fmt::format("{}", node.as_floating_point()->get());
    throw UsageError("expected a string or a number");
  }

  void parseBots(const toml::table& table) {
    std::set<std::string> lowercaseNames;
    for (const auto& [key, node] : table) {
      const std::string name(key.str());
      if (name.empty() || name.find_first_of("@:/") != std::string::npos ||
          name != replaceControlCharacters(name))
        throwError(key.source(), fmt::format("expected a bot name without @, : or /, got \"{}\"", name));
      if (!lowercaseNames.insert(boost::to_lower_copy(name)).second)
        throwError(key.source(), fmt::format("duplicate bot name \"{}\": letter case is ignored", name));
      settings_.bots.push_back(parseBot(name, node));
    }
  }

  NamedBot parseBot(const std::string& name, const toml::node& node) const {
    std::string runCommand;
    std::string buildCommand;
    if (const toml::table* table = node.as_table()) {
      for (const auto& [key, value] : *table) {
        if (key != "run" && key != "build")
          throwUnknownKey(key, fmt::format("in [bots.{}]", name), {"run", "build"});
        if (!value.is_string()) throwError(value.source(), fmt::format("{}: expected a string", key.str()));
        (key == "run" ? runCommand : buildCommand) = boost::trim_copy(value.as_string()->get());
      }
    } else if (node.is_string()) {
      runCommand = boost::trim_copy(node.as_string()->get());
    }
    if (runCommand.empty())
      throwError(node.source(), fmt::format("bot {}: expected a command, or a table with the key run", name));
    try {
      return directory_.createNamedBot(name, runCommand, buildCommand);
    } catch (const std::invalid_argument& error) {
      throwError(node.source(), fmt::format("bot {}: {}", name, error.what()));
    }
  }

  std::string path_;
  ProjectDirectory directory_;
  std::string commandName_;
  std::map<std::string, CommandSchema> schemas_;
  ProjectSettings settings_;
};

// The file names commands to run, so another user's file in a shared directory such as /tmp must not apply.
bool isTrustedFile(const std::filesystem::path& path) {
  struct stat file{};
  struct stat directory{};
  if (lstat(path.c_str(), &file) != 0 || stat(path.parent_path().c_str(), &directory) != 0) return false;
  return file.st_uid == geteuid() || (directory.st_mode & S_ISVTX) == 0;
}

}  // namespace

std::optional<std::string> findProjectFile() {
  const std::filesystem::path workingDirectory = std::filesystem::current_path();
  for (std::filesystem::path directory = workingDirectory;; directory = directory.parent_path()) {
    const std::filesystem::path path = directory / kProjectFileName;
    if (isTrustedFile(path)) return path.lexically_relative(workingDirectory);
    if (!directory.has_relative_path()) return std::nullopt;
  }
}

ProjectSettings loadProjectSettings(const std::string& path, const CommandRegistry& registry,
                                    const std::string& commandName) {
  return ProjectFileParser(path, registry, commandName).parseFile();
}

}  // namespace turf
