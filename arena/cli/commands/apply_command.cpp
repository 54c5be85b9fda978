#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "arena/bundle/sources.hpp"
#include "arena/cli/commands/commands.hpp"
#include "arena/storage/analysis.hpp"
#include "arena/tune/defaults.hpp"
#include "arena/tune/tuner.hpp"
#include "arena/util/input_file.hpp"
#include "arena/util/output_file.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

struct EditedSource {
  std::string oldText;
  std::string newText;
};

// Keeps the byte order mark, which readInputFile would strip.
EditedSource readEditedSource(const std::string& path) {
  constexpr size_t kMaxByteCount = 16 << 20;
  const std::string text = readFilePrefix(path, kMaxByteCount + 1);
  if (text.size() > kMaxByteCount)
    throw std::runtime_error(fmt::format("{}: file size exceeds the limit of {} bytes", path, kMaxByteCount));
  if (text.contains('\0')) throw std::runtime_error(path + " contains a NUL byte; expected UTF-8 text");
  return {text, text};
}

// A unified diff without context. Replacing a literal never adds or removes a line.
std::string formatDiff(const std::string& path, const EditedSource& source) {
  std::string diff = fmt::format("--- {0}\n+++ {0}\n", path);
  std::string_view oldText = source.oldText;
  std::string_view newText = source.newText;
  for (int lineNumber = 1; !oldText.empty(); ++lineNumber) {
    const std::string_view oldLine = consumeLine(oldText);
    const std::string_view newLine = consumeLine(newText);
    if (oldLine != newLine)
      diff += fmt::format("@@ -{0} +{0} @@\n-{1}\n+{2}\n", lineNumber, oldLine, newLine);
  }
  return diff;
}

class ApplyCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Write tuned parameter values to the source as defaults",
        "Exits with 1 and modifies no file if the result was not confirmed, or if the defaults in "
        "the source differ from the baseline of the confirmation match.");
    options.addPositional("FILE", resultsFile_, "the results file").setRequired(false).setProjectKey("db");
    options.addOption("tuning", tuningId_, "N", "the tuning ID (default: the latest)");
    options.addOption("source", sourceFile_, "FILE",
                      "for an external bot: the source file with `NAME = number` for each parameter");
    options.addFlag("force", force_, "apply the result even if these checks fail");
    options.addExample("turf apply");
    options.addExample("turf apply turf.db --tuning 2 --source bot.py");
  }

  int run() override {
    const Store store(resultsFile_);
    const StoredTuning tuning = selectTuning(store);
    if (!tuning.confirmationRunId) {
      throw std::runtime_error(
          fmt::format("tuning {} is incomplete; rerun its `turf tune` command to resume it", tuning.id));
    }
    std::string validationError;
    const TuningResult tuningResult{tuning, loadMatchSummary(store, store.loadRun(*tuning.confirmationRunId)),
                                    loadPoolComparison(store, tuning.id)};
    if (!tuningResult.isConfirmed()) validationError = "the result was not confirmed";

    // Buffer the edits, so that a missing parameter leaves every file unmodified.
    std::map<std::string, EditedSource> files;
    std::string changes;
    for (size_t index = 0; index < tuning.parameters.size(); ++index) {
      const ParameterInfo& parameter = tuning.parameters[index];
      const std::string path = getSourcePath(parameter);
      if (!files.contains(path)) files[path] = readEditedSource(path);
      double oldValue = 0;
      try {
        oldValue = replaceDefault(files[path].newText, parameter, tuning.tunedValues.at(index), path);
      } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("{}: {}; no file was modified", path, error.what()));
      }
      const std::string initialText = formatParameter(parameter, parameter.defaultValue);
      const std::string tunedText = formatParameter(parameter, tuning.tunedValues[index]);
      if (const std::string oldText = formatParameter(parameter, oldValue);
          oldText != initialText && oldText != tunedText) {
        validationError =
            fmt::format("{} is {} in the source, expected {}, the baseline of the confirmation match",
                        parameter.name, oldValue, initialText);
      }
      changes += fmt::format("{}: {} {} -> {}\n", path, parameter.name, oldValue, tunedText);
    }
    if (!validationError.empty() && !force_) {
      fmt::print(stderr, "turf apply: {}; use --force to override\n", validationError);
      return kExitCheckFailed;
    }
    std::erase_if(files, [](const auto& file) { return file.second.oldText == file.second.newText; });
    for (const auto& [path, source] : files) checkOutputFile(path, FileKind::kSource);
    for (const auto& [path, source] : files) {
      writeOutputFile(path, FileKind::kSource, source.newText);
      changes += formatDiff(path, source);
    }
    fmt::print("{}", changes);
    return kExitSuccess;
  }

  StoredTuning selectTuning(const Store& store) const {
    const std::vector<StoredTuning> tunings = loadTunings(store);
    const auto isSelected = [this](const StoredTuning& tuning) {
      return tuning.id == tuningId_.value_or(tuning.id);
    };
    const auto selected = std::find_if(tunings.rbegin(), tunings.rend(), isSelected);
    if (selected == tunings.rend())
      throw std::runtime_error(resultsFile_ + (tuningId_
                                                   ? fmt::format(" has no tuning with ID {}", *tuningId_)
                                                   : " has no tuning"));
    return *selected;
  }

  std::string getSourcePath(const ParameterInfo& parameter) const {
    if (!sourceFile_.empty()) return sourceFile_;
    const std::optional<std::string> checkout = findCheckout();
    if (parameter.file.empty() || !checkout)
      throw UsageError("--source is required: the file that defines " + parameter.name + " is unknown");
    return *checkout + "/" + parameter.file;
  }

  std::string resultsFile_ = kDefaultResultsFile;
  std::optional<int64_t> tuningId_;
  std::string sourceFile_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> createApplyCommand() { return std::make_unique<ApplyCommand>(); }

}  // namespace turf
