// Command-line parsing. Boost.Program_options is slow to compile, so only this file includes it.
#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <filesystem>

#include "arena/cli/options.hpp"
#include "arena/process/command_line.hpp"
#include "arena/text/suggestion.hpp"
#include "arena/util/input_file.hpp"
#include "arena/util/output_file.hpp"

namespace turf {
namespace {

namespace po = boost::program_options;

// --no-NAME cancels the default that turf.toml gives --NAME.
constexpr const char* kNegationPrefix = "no-";

std::vector<po::option> tokenizeArguments(const std::vector<Option>& options,
                                          const std::vector<std::string>& arguments) {
  po::options_description knownOptions;
  knownOptions.add_options()("help,h", "");
  std::vector<std::string> labels = {"--help"};
  for (const Option& option : options) {
    if (option.name.empty()) continue;
    labels.push_back(option.formatLabel());
    const std::string names = option.shortName != 0 ? option.name + ',' + option.shortName : option.name;
    knownOptions.add_options()(names.c_str(), new po::untyped_value(option.placeholder.empty()), "");
    const std::string negation = kNegationPrefix + option.name;
    if (!std::ranges::contains(options, negation, &Option::name))
      knownOptions.add_options()(negation.c_str(), "");
  }
  // Other tools call the referee with long names after one dash, as in -p1 and -seed.
  namespace style = po::command_line_style;
  constexpr int kStyle = (style::default_style & ~style::allow_guessing) | style::allow_long_disguise;
  try {
    return po::command_line_parser(arguments).options(knownOptions).style(kStyle).run().options;
  } catch (const po::unknown_option& error) {
    const std::string unknownName = error.get_option_name();
    throw UsageError(fmt::format("unknown option {}{}", unknownName, formatSuggestion(unknownName, labels)));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

// Where an option's values come from, in order of increasing precedence.
enum class ValueSource { kNone, kSharedDefault, kCommandDefault, kCommandLine };

struct OptionSetting {
  const Option* option;
  std::vector<std::string> values = {};
  ValueSource source = ValueSource::kNone;

  bool isSet() const { return !values.empty(); }
  std::string formatLabel() const {
    const bool isDefault = isSet() && source != ValueSource::kCommandLine;
    return option->formatLabel() + (isDefault ? fmt::format(" (from {})", kProjectFileName) : "");
  }
};

// Collects the values of all options, so that conflicts are resolved before any target is assigned.
class OptionSettings {
 public:
  explicit OptionSettings(const std::vector<Option>& options) {
    for (const Option& option : options) settings_.push_back({&option});
  }

  void addToken(const po::option& token) {
    const std::string& key = token.string_key;
    const std::string text = token.value.empty() ? "" : token.value.front();
    for (OptionSetting& setting : settings_) {
      const bool isNegation = key == kNegationPrefix + setting.option->name;
      if (key != setting.option->name && !isNegation) continue;
      const bool canAppend = !isNegation && setting.option->isRepeatable && setting.isSet();
      if (setting.source == ValueSource::kCommandLine && !canAppend) continue;
      setting.source = ValueSource::kCommandLine;
      if (!isNegation) setting.values.push_back(text);
      return;
    }
    throw UsageError(key.empty() ? fmt::format("unexpected argument '{}'", text)
                                 : fmt::format("duplicate option --{}", key));
  }

  void addDefault(const OptionDefault& optionDefault) {
    const ValueSource source =
        optionDefault.isShared ? ValueSource::kSharedDefault : ValueSource::kCommandDefault;
    for (OptionSetting& setting : settings_) {
      if (setting.option->projectKey == optionDefault.key && setting.source < source)
        setting = {setting.option, optionDefault.values, source};
    }
  }

  // Resolves the conflicts in which the option of higher precedence comes from `source`.
  void enforceExclusion(const OptionConstraint& exclusion, ValueSource source) {
    OptionSetting& setting = getSetting(exclusion.name);
    for (const std::string& otherName : exclusion.otherNames) {
      OptionSetting& other = getSetting(otherName);
      if (!setting.isSet() || !other.isSet() || std::max(setting.source, other.source) != source) continue;
      if (setting.source == other.source) {
        throw UsageError(fmt::format("{} and {} are mutually exclusive{}", setting.formatLabel(),
                                     other.formatLabel(), formatReason(exclusion)));
      }
      (setting.source < other.source ? setting : other).values.clear();
    }
  }

  void enforceOverride(const OptionConstraint& constraint) {
    const OptionSetting& setting = getSetting(constraint.name);
    for (const std::string& otherName : constraint.otherNames) {
      OptionSetting& other = getSetting(otherName);
      if (!setting.isSet() || !other.isSet()) continue;
      if (other.source >= setting.source) {
        throw UsageError(fmt::format("{} cannot be used with {}{}", other.formatLabel(),
                                     setting.formatLabel(), formatReason(constraint)));
      }
      other.values.clear();
    }
  }

  // Returns true if it removed a default, which another option may have required.
  bool enforceRequirement(const OptionConstraint& requirement) {
    OptionSetting& setting = getSetting(requirement.name);
    std::vector<std::string> missingLabels;
    for (const std::string& otherName : requirement.otherNames) {
      if (getSetting(otherName).isSet()) return false;
      missingLabels.push_back(getSetting(otherName).formatLabel());
    }
    if (!setting.isSet()) return false;
    if (setting.source == ValueSource::kCommandLine) {
      throw UsageError(fmt::format("{} requires {}{}", setting.formatLabel(),
                                   fmt::join(missingLabels, " or "), formatReason(requirement)));
    }
    setting.values.clear();
    return true;
  }

  void assignTargets() const {
    for (const OptionSetting& setting : settings_) {
      if (bool* flag = setting.option->typedFlag)
        *flag = setting.isSet() && setting.source == ValueSource::kCommandLine;
      try {
        for (const std::string& text : setting.values) setting.option->validateAndAssign(text);
      } catch (const UsageError& error) {
        throw UsageError(setting.formatLabel() + ": " + error.what());
      }
    }
    for (const OptionSetting& setting : settings_) {
      if (setting.option->isRequired && !setting.isSet())
        throw UsageError("missing required argument " + setting.formatLabel());
    }
  }

  // Checks the outputs now, so that a long command does not fail at its end.
  void checkOutputs() const {
    for (const OptionSetting& setting : settings_) registerInputs(setting);
    for (const OptionSetting& output : settings_) {
      if (!output.option->outputKind || !output.isSet()) continue;
      checkOutputFile(output.values.front(), *output.option->outputKind);
      for (const OptionSetting& other : settings_) {
        const bool isFile = other.option->outputKind || other.option->placeholder == "FILE";
        if (&other == &output || !isFile || !other.isSet()) continue;
        if (isSameFile(output.values.front(), other.values.front())) {
          throw UsageError(fmt::format("{} and {} name the same file, {}", output.formatLabel(),
                                       other.formatLabel(), output.values.front()));
        }
      }
    }
  }

 private:
  static std::string formatReason(const OptionConstraint& constraint) {
    return constraint.reason.empty() ? "" : ": " + constraint.reason;
  }

  // Neither file has to exist yet. Two options may share a device such as /dev/null.
  static bool isSameFile(const std::string& first, const std::string& second) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (fs::exists(first, error))
      return fs::is_regular_file(first, error) && fs::equivalent(first, second, error);
    return !second.empty() && fs::weakly_canonical(fs::absolute(first), error) ==
                                  fs::weakly_canonical(fs::absolute(second), error);
  }

  // Positional arguments and command lines name files that turf does not read itself, such as a bot's script.
  static void registerInputs(const OptionSetting& setting) {
    const Option& option = *setting.option;
    if (option.outputKind) return;
    if (!option.name.empty() && option.placeholder != "BOT" && option.placeholder != "CMD") return;
    for (const std::string& value : setting.values) {
      registerInputFile(value);
      try {
        for (const std::string& argument : splitCommandLine(value)) registerInputFile(argument);
      } catch (const std::invalid_argument&) {
        continue;  // a path, or an invalid command line, which the command reports
      }
    }
  }

  OptionSetting& getSetting(const std::string& name) {
    for (OptionSetting& setting : settings_) {
      if ((setting.option->name.empty() ? setting.option->placeholder : setting.option->name) == name)
        return setting;
    }
    throw std::logic_error("a constraint names the undeclared option " + name);
  }

  std::vector<OptionSetting> settings_;
};

}  // namespace

bool Options::parseArguments(const std::vector<std::string>& arguments,
                             const std::function<std::vector<OptionDefault>()>& loadDefaults) const {
  const std::vector<po::option> tokens = tokenizeArguments(options_, arguments);
  if (std::ranges::contains(tokens, std::string("help"), &po::option::string_key)) return false;

  OptionSettings settings(options_);
  for (const po::option& token : tokens) settings.addToken(token);
  if (loadDefaults) {
    for (const OptionDefault& optionDefault : loadDefaults()) settings.addDefault(optionDefault);
  }
  for (const OptionConstraint& constraint : overrides_) settings.enforceOverride(constraint);
  for (const ValueSource source :
       {ValueSource::kCommandLine, ValueSource::kCommandDefault, ValueSource::kSharedDefault}) {
    for (const OptionConstraint& exclusion : exclusions_) settings.enforceExclusion(exclusion, source);
  }
  const auto removesDefault = [&settings](const OptionConstraint& requirement) {
    return settings.enforceRequirement(requirement);
  };
  while (std::ranges::any_of(requirements_, removesDefault)) continue;
  settings.assignTargets();
  settings.checkOutputs();
  return true;
}

}  // namespace turf
