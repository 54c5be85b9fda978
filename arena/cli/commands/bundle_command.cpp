#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <limits>

#include "arena/agents/weights_file.hpp"
#include "arena/bundle/bundle.hpp"
#include "arena/bundle/weights_fitting.hpp"
#include "arena/bundle/weights_source.hpp"
#include "arena/cli/commands/commands.hpp"
#include "arena/util/log.hpp"
#include "arena/util/output_file.hpp"

namespace turf {
namespace {

class BundleCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Write the one source file to submit",
        "Merges a C++ bot into one file, and shortens it only as far as the limit demands. g++ verifies "
        "that\n"
        "the file means what its sources do. If nothing fits, no file is written and the exit status is "
        "1.\n\n"
        "Without MAIN.cpp it bundles turf's own bot, from the checkout that you are in or that this turf\n"
        "runs from; an installed turf carries its own sources.");
    options
        .addPositional("MAIN.cpp", sourcePaths_,
                       "your bot's main file, then any .cpp files that are not found from it")
        .setRequired(false);
    options.addOption("include,I", includeDirectories_, "DIR", "a directory of your bot's headers");
    options.addOption("output,o", output_, "FILE", "where to write it, instead of standard output")
        .setOutputKind(FileKind::kSource);
    options.addOption("source", checkout_, "DIR", "the checkout to read");
    options.addOption("weights", weightsFile_, "FILE",
                      "a network from `turf train`, requantized if it does not fit");
    options.addOption("limit", sizeLimit_, "N", "the maximum size, in UTF-16 units")
        .setRange(1, std::numeric_limits<int>::max());
    options.addOption("stage", stage_, "STAGE", "shorten at least this far").setChoices(getStageNames());
    options.addExclusion("MAIN.cpp", {"source", "weights"}, "those options apply to turf's own bot");
    options.addRequirement("include", {"MAIN.cpp"});
    options.addExample("turf bundle -o submission.cpp");
    options.addExample("turf bundle src/main.cpp -I include -o submission.cpp", "your own bot");
    options.addExample("turf bundle --weights mine/network.net -o submission.cpp", "with your own network");
  }

  Bundle bundleTurfBot(Stage minStage) {
    if (!checkout_) checkout_ = findCheckout();
    Sources sources = checkout_ ? readSources(*checkout_) : getEmbeddedSources();
    if (weightsFile_)
      sources[kWeightsSourcePath] =
          formatWeightsSource(fitWeights(readWeights(*weightsFile_), sources, sizeLimit_));
    return makeVerifiedBundle(sources, sizeLimit_, minStage);
  }

  int run() override {
    for (const std::string& directory : includeDirectories_) {
      if (!std::filesystem::is_directory(directory))
        throw UsageError("--include: " + directory + " is not a directory");
    }
    const std::vector<std::string>& names = getStageNames();
    const auto minStage = static_cast<Stage>(std::ranges::find(names, stage_) - names.begin());
    const Bundle bundle = sourcePaths_.empty()
                              ? bundleTurfBot(minStage)
                              : bundleProgram(sourcePaths_, includeDirectories_, sizeLimit_, minStage);
    const std::string origin = sourcePaths_.empty()
                                   ? checkout_.value_or("the sources that this turf was built from")
                                   : fmt::to_string(fmt::join(bundle.unitPaths, ", "));
    const std::string report = fmt::format("{} of {} characters at stage {}, from {}", bundle.size,
                                           sizeLimit_, names[static_cast<size_t>(bundle.stage)], origin);
    if (bundle.size > sizeLimit_) {
      logWarning("the bundle is too large, so nothing was written: " + report);
      return kExitCheckFailed;
    }
    if (output_) {
      writeOutputFile(*output_, FileKind::kSource, bundle.text);
      fmt::print("{}: {}\n", *output_, report);
    } else {
      fmt::print("{}", bundle.text);
      logInfo(report);
    }
    return kExitSuccess;
  }

  std::vector<std::string> sourcePaths_;
  std::vector<std::string> includeDirectories_;
  std::optional<std::string> output_;
  std::optional<std::string> checkout_;
  std::optional<std::string> weightsFile_;
  int sizeLimit_ = kServerSizeLimit;
  std::string stage_ = getStageNames().front();
};

}  // namespace

std::unique_ptr<Subcommand> createBundleCommand() { return std::make_unique<BundleCommand>(); }

}  // namespace turf
