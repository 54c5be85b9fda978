#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/cli/commands/commands.hpp"
#include "arena/util/input_file.hpp"
#include "arena/util/json.hpp"
#include "arena/util/output_file.hpp"
#include "maps/generator.hpp"
#include "maps/map_file.hpp"
#include "maps/reference_set.hpp"
#include "maps/summary.hpp"

namespace turf {
namespace {

constexpr int kMaxMapCount = 100000000;

std::string formatMapJsonLine(const State& map, std::optional<int64_t> seed) {
  const MapProperties properties = computeMapProperties(map);
  Json rows;
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) rows[y][x] = formatTile(map, toCell(x, y));
  }
  // The seed is a string, because JSON parsers that use doubles cannot represent every 64-bit integer.
  return formatJson(
             {{"seed", seed ? Json(std::to_string(*seed)) : Json()},
              {"width", properties.width},
              {"height", properties.height},
              {"symmetry", toString(properties.symmetry)},
              {"grass_share", properties.grassFraction},
              {"scrap", properties.scrap},
              {"start_distance",
               properties.startDistance == kUnreachableDistance ? Json() : Json(properties.startDistance)},
              {"matter", map.matter},
              {"tiles", rows}}) +
         '\n';
}

class MapsCommand : public Subcommand {
  void declareOptions(Options& options) override {
    options.setDescription(
        "Print, export or summarize maps",
        "With no options, it summarizes the reference set and verifies its checksum. Maps are "
        "printed in the\n"
        "format of map files, so that you can edit them and play them with turf match.");
    options.addPositional("FILE", file_, "a map file to read, instead of generating maps").setRequired(false);
    options.addOption("seed", seed_, "S", "the first of consecutive seeds");
    options.addOption("count,n", mapCount_, "N", "number of maps (default: 1 with --seed, otherwise all)")
        .setRange(1, kMaxMapCount);
    options.addOption("league", league_, "N", "1 for the contest's small maps (default: 3)")
        .setChoices({"1", "3"});
    options.addFlag("summary", summary_, "print a table of averages by size instead");
    options.addFlag("json", json_, "print one JSON object per line, with each map's properties");
    options.addOption("output,o", output_, "FILE", "write to this file");
    options.addExclusion("FILE", {"seed", "league"});
    options.addExclusion("summary", {"json"});
    options.addExample("turf maps", "the reference set");
    options.addExample("turf maps --seed 42 -o mine.map", "a map to edit");
    options.addExample("turf maps --seed 9000000 --count 1000 --summary");
  }

  int run() override {
    const bool isReferenceSet = !file_ && !seed_ && !mapCount_ && getLeague() == League::kFull;
    summary_ = summary_ || (!file_ && !seed_ && !mapCount_ && !json_ && !output_);
    file_ ? addMapsFromFile(*file_) : addGeneratedMaps();
    if (summary_) writeOutput(table_.formatTable());
    const bool isChecksumValid = !(isReferenceSet && summary_) || checkReferenceSet();
    if (output_)
      writeOutputFile(*output_, summary_ || json_ ? FileKind::kOther : FileKind::kMaps, outputText_);
    return isChecksumValid ? kExitSuccess : kExitCheckFailed;
  }

  League getLeague() const { return league_ ? static_cast<League>(*league_) : League::kFull; }

  void addMapsFromFile(const std::string& path) {
    std::vector<State> maps = parseMaps(readInputFile(path, kMaxMapFileMegabytes), path);
    const size_t mapCount = mapCount_ ? static_cast<size_t>(*mapCount_) : maps.size();
    if (mapCount > maps.size()) {
      throw UsageError(
          fmt::format("--count: expected at most {} (the file's map count), got {}", maps.size(), mapCount));
    }
    maps.resize(mapCount);
    for (const State& map : maps) addMap(map, std::nullopt);
  }

  void addGeneratedMaps() {
    for (int index = 0; index < mapCount_.value_or(seed_ ? 1 : kReferenceMapCount); ++index) {
      const auto seed =
          static_cast<int64_t>(static_cast<uint64_t>(seed_.value_or(getReferenceSeed(0))) + index);
      addMap(generateMap(seed, getLeague()), seed);
    }
  }

  void addMap(const State& map, std::optional<int64_t> seed) {
    if (summary_) {
      table_.addMap(computeMapProperties(map));
    } else if (json_) {
      writeOutput(formatMapJsonLine(map, seed));
    } else {
      writeOutput((seed ? fmt::format("# seed {}, league {}\n", *seed, static_cast<int>(getLeague())) : "") +
                  formatMap(map) + '\n');
    }
  }

  bool checkReferenceSet() {
    const uint32_t checksum = computeReferenceChecksum();
    const bool isChecksumValid = checksum == kReferenceChecksum;
    writeOutput(fmt::format(
        "\nThe reference set is seeds 1 to {}. Its checksum is {:08x}, {}.\n", kReferenceMapCount, checksum,
        isChecksumValid ? "as published" : fmt::format("but should be {:08x}", kReferenceChecksum)));
    return isChecksumValid;
  }

  void writeOutput(const std::string& text) {
    if (output_) {
      outputText_ += text;
    } else {
      fmt::print("{}", text);
    }
  }

  std::optional<std::string> file_;
  std::optional<int64_t> seed_;
  std::optional<int> mapCount_;
  std::optional<int> league_;
  bool summary_ = false;
  bool json_ = false;
  std::optional<std::string> output_;
  MapSummary table_;
  std::string outputText_;
};

}  // namespace

std::unique_ptr<Subcommand> createMapsCommand() { return std::make_unique<MapsCommand>(); }

}  // namespace turf
