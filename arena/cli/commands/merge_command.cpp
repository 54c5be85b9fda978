#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "arena/cli/commands/commands.hpp"
#include "arena/storage/merge.hpp"
#include "arena/text/strings.hpp"

namespace turf {
namespace {

std::string describeGaps(const std::vector<GroupRange>& gaps) {
  constexpr size_t kMaxListedGapCount = 8;
  int64_t missingGroupCount = 0;
  std::vector<std::string> listedGaps;
  for (const auto& [begin, end] : gaps) {
    missingGroupCount += end - begin;
    if (listedGaps.size() == kMaxListedGapCount) listedGaps.emplace_back("...");
    if (listedGaps.size() < kMaxListedGapCount)
      listedGaps.push_back(end - begin == 1 ? std::to_string(begin) : fmt::format("{}-{}", begin, end - 1));
  }
  return fmt::format("{} pairs are missing: {}", missingGroupCount, fmt::join(listedGaps, ", "));
}

class MergeCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Merge results files, such as the shards of a run",
        "A duplicate pair is reported and counted once. Exits with 1 if a run still has missing pairs.");
    options.addPositional("FILE", sources_, "the input results files");
    options.addOption("output,o", target_, "FILE", "the results file to merge into").setRequired();
    options.addExample("turf merge shard-*.db -o all.db");
  }

  int run() override {
    // Validate every input before creating or modifying the output.
    for (const std::string& source : sources_) {
      const Store validatedStore(source);
      std::error_code ignoredError;
      if (std::filesystem::equivalent(source, target_, ignoredError))
        throw UsageError("--output: expected a file that is not an input, got \"" + source + '"');
    }
    Store target(target_, Store::OpenMode::kCreateIfMissing);
    std::map<int64_t, MergeCounts> counts;
    for (const std::string& source : sources_) mergeStore(target, Store(source), counts);

    bool isComplete = true;
    for (const StoredRun& run : target.loadRuns()) {
      if (counts.count(run.id) == 0) continue;
      const auto [addedCount, duplicateCount, conflictCount] = counts[run.id];
      fmt::print("Run {}, {} against {}: {} pairs added, {} in all\n", run.id,
                 truncateForDisplay(run.bots[kA].name), truncateForDisplay(run.bots[kB].name), addedCount,
                 run.storedGroupCount);
      if (duplicateCount > 0)
        fmt::print("  {} pairs were duplicates, and are counted once\n", duplicateCount);
      if (conflictCount > 0)
        fmt::print("  {} of those went differently; the first of each is kept\n", conflictCount);
      const std::vector<GroupRange> gaps = findMissingRanges(target, run);
      if (!gaps.empty()) fmt::print("  {}\n", describeGaps(gaps));
      isComplete = isComplete && gaps.empty();
    }
    return isComplete ? kExitSuccess : kExitCheckFailed;
  }

  std::vector<std::string> sources_;
  std::string target_;
};

}  // namespace

std::unique_ptr<Subcommand> createMergeCommand() { return std::make_unique<MergeCommand>(); }

}  // namespace turf
