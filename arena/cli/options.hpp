// A command's options, declared once for parsing, --help and shell completion.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "arena/text/parse_value.hpp"
#include "arena/util/file_kind.hpp"

namespace turf {

struct Option {
  Option& setRange(double minimum, double maximum);
  Option& setChoices(std::vector<std::string> allowedValues);
  Option& setRequired(bool value = true);
  // The value is the path of an output file, which is checked before the command runs.
  Option& setOutputKind(FileKind kind);
  // Lets turf.toml set a positional argument, as `key`.
  Option& setProjectKey(std::string key);
  // Sets `flag` if the option is on the command line, as opposed to turf.toml.
  Option& setTypedFlag(bool& flag);

  // "--name", or the placeholder of a positional argument.
  std::string formatLabel() const;
  // Throws UsageError if `text` is invalid.
  void validateAndAssign(const std::string& text) const;

  std::string name;  // empty for a positional argument
  char shortName = 0;
  // Empty for a flag. FILE, DIR, or a file name such as OUT.html, marks a path.
  std::string placeholder;
  std::string help;
  std::string defaultText;
  std::function<void(const std::string&)> assignValue;
  bool isRepeatable = false;
  bool isRequired = false;
  std::optional<std::pair<double, double>> bounds;
  std::vector<std::string> choices;
  std::optional<FileKind> outputKind;
  std::string projectKey;  // its key in turf.toml; empty if it has none
  bool* typedFlag = nullptr;
};

// The values that turf.toml gives an option.
struct OptionDefault {
  std::string key;
  std::vector<std::string> values;  // empty for a flag that is false
  bool isShared = false;            // set at the top level instead of in the command's table
};

// Two or more options, each named without dashes, or by its placeholder if it is positional.
struct OptionConstraint {
  std::string name;
  std::vector<std::string> otherNames;
  std::string reason;
};

class Options {
 public:
  // `summary` is the line in `turf --help`; `details` are further paragraphs of the command's --help.
  void setDescription(std::string summary, std::string details = "");
  void addExample(std::string commandLine, std::string description = "");

  // `name` is "games", or "output,o" to allow -o too.
  void addFlag(const std::string& name, bool& target, const std::string& help);
  // `target` is an int, int64_t, double, float or string, whose current value is the default; an optional of
  // one of these; or a vector, for a repeatable option.
  template <class Value>
  Option& addOption(const std::string& name, Value& target, const std::string& placeholder,
                    const std::string& help) {
    Option& option = appendOption(name, placeholder, help);
    option.assignValue = [&target](const std::string& text) { parseValue(text, target); };
    describeTarget(option, target);
    return option;
  }
  // Required, unless followed by .setRequired(false). A vector target takes all remaining arguments.
  template <class Value>
  Option& addPositional(const std::string& placeholder, Value& target, const std::string& help) {
    return addOption("", target, placeholder, help).setRequired();
  }

  // `name` cannot be combined with any of `otherNames`. A default from turf.toml yields to a typed option.
  void addExclusion(std::string name, std::vector<std::string> otherNames, std::string reason = "");
  // `otherNames` do not apply with `name`: unused if `name` has the higher precedence, and an error
  // otherwise. Unlike in an exclusion, `name` never yields.
  void addOverride(std::string name, std::vector<std::string> otherNames, std::string reason);
  // `name` has no effect without at least one of `otherNames`: an error if it is typed, and unused if it is a
  // default from turf.toml.
  void addRequirement(std::string name, std::vector<std::string> otherNames, std::string reason = "");

  // Assigns the targets. Returns false, without assigning, if --help is present. Throws UsageError.
  bool parseArguments(const std::vector<std::string>& arguments,
                      const std::function<std::vector<OptionDefault>()>& loadDefaults = nullptr) const;
  std::string formatHelp(const std::string& command) const;

  const std::string& getSummary() const { return summary_; }
  const std::vector<Option>& getOptions() const { return options_; }

 private:
  Option& appendOption(const std::string& name, const std::string& placeholder, const std::string& help);
  static void describeTarget(Option& option, double target);
  static void describeTarget(Option& option, const std::string& target) { option.defaultText = target; }
  template <class Value>
  static void describeTarget(Option& /*option*/, const std::optional<Value>& /*target*/) {}
  template <class Value>
  static void describeTarget(Option& option, const std::vector<Value>& /*target*/) {
    option.isRepeatable = true;
  }

  std::string summary_;
  std::string details_;
  std::vector<std::pair<std::string, std::string>> examples_;
  std::vector<Option> options_;
  std::vector<OptionConstraint> exclusions_;
  std::vector<OptionConstraint> overrides_;
  std::vector<OptionConstraint> requirements_;
};

}  // namespace turf
