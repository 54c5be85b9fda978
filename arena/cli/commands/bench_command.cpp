#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "arena/bench/bench.hpp"
#include "arena/bench/sample_games.hpp"
#include "arena/cli/commands/commands.hpp"
#include "arena/util/json.hpp"

namespace turf {
namespace {

constexpr const char* kSignature = "signature";
constexpr double kDefaultSeconds = 0.3;
constexpr double kMaxSeconds = 600;

// Formats value with at least three significant digits. Large values use fixed notation.
std::string formatMeasurement(double value) {
  constexpr double kMinThreeDigitValue = 100;
  return value >= kMinThreeDigitValue ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

class BenchCommand : public Subcommand {
  void declareOptions(Options& options) override {
    std::vector<std::string> names = {kSignature};
    for (const Benchmark& benchmark : getBenchmarks()) names.push_back(benchmark.name);
    options.setDescription(
        "Benchmark the engine, the arena and the bot",
        "The signature is a checksum of the bot's play: a pure optimization leaves it unchanged.");
    options.addPositional("NAME", selectedNames_, "the benchmarks to run (default: all)")
        .setChoices(names)
        .setRequired(false);
    options.addOption("seconds", seconds_, "X", "duration of each measurement, in seconds")
        .setRange(0, kMaxSeconds);
    options.addFlag("json", json_, "print one JSON object");
    options.addExample("turf bench");
    options.addExample("turf bench engine signature --json");
  }

  bool isSelected(const std::string& name) const {
    return selectedNames_.empty() ||
           std::find(selectedNames_.begin(), selectedNames_.end(), name) != selectedNames_.end();
  }

  int run() override {
    Json report = Json::object();
    for (const Benchmark& benchmark : getBenchmarks()) {
      if (!isSelected(benchmark.name)) continue;
      BenchmarkRunner bench(seconds_);
      benchmark.run(bench);
      for (const BenchmarkResult& result : bench.getResults()) {
        report[benchmark.name][result.name] = {{"value", result.value}, {"unit", result.unit}};
        if (!json_)
          fmt::print("{:<10} {:<48} {:>9} {}\n", benchmark.name, result.name, formatMeasurement(result.value),
                     result.unit);
      }
    }
    if (isSelected(kSignature)) {
      const std::string signature = fmt::format("{:08x}", computePlaySignature());
      report[kSignature] = signature;
      if (!json_) fmt::print("{:<10} {}\n", kSignature, signature);
    }
    if (json_) fmt::print("{}\n", formatJson(report));
    return kExitSuccess;
  }

  std::vector<std::string> selectedNames_;
  double seconds_ = kDefaultSeconds;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> createBenchCommand() { return std::make_unique<BenchCommand>(); }

}  // namespace turf
