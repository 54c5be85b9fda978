#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "arena/cli/commands/commands.hpp"
#include "arena/diagnostics/rectangles.hpp"
#include "arena/text/text_table.hpp"
#include "arena/util/json.hpp"
#include "arena/util/output_file.hpp"
#include "arena/util/progress.hpp"

namespace turf {
namespace {

class RectanglesCommand : public Subcommand {
  void declareOptions(Options& options) override {
    constexpr int kMinLength = 4;
    options.setDescription(
        "Measure tile margin against matter lead, and fit the planner's material model",
        "One bot plays both sides of uniform rectangles of width 1 to 12, with 10 to 200 matter against 10.");
    options
        .addOption("length", lengths_, "N",
                   "a rectangle length; may be repeated (default: 11, 12, 17, 18, 23 and 24)")
        .setRange(kMinLength, kMaxWidth);
    options.addOption("bot", spec_, "BOT", "the built-in bot that plays");
    options.addOption("chart", chartFile_, "FILE.svg", "write the results as an SVG chart")
        .setOutputKind(FileKind::kChart);
    options.addFlag("json", json_, "print one JSON object, with every game");
    options.addExample("turf rectangles --chart rectangles.svg");
  }

  int run() override {
    constexpr std::array kDefaultLengths = {11, 12, 17, 18, 23, 24};
    std::set<int> lengths(lengths_.begin(), lengths_.end());
    if (lengths.empty()) lengths.insert(kDefaultLengths.begin(), kDefaultLengths.end());
    const RectangleResults results = playRectangles(lengths);
    const MaterialModel model = fitMaterialModel(results);
    if (json_) {
      printJson(results, model);
    } else {
      printTable(results, model);
    }
    if (chartFile_) writeOutputFile(*chartFile_, FileKind::kChart, formatRectangleChart(results));
    return kExitSuccess;
  }

  RectangleResults playRectangles(const std::set<int>& lengths) const {
    const BuiltinBot bot = createBuiltinBot(spec_);
    RectangleResults results;
    ProgressBar progressBar(
        static_cast<int64_t>(lengths.size()) * kMaxHeight * (kMaxTrialMatter / kPurchaseCost), "games");
    for (int length : lengths) {
      for (int width = 1; width <= kMaxHeight; ++width) {
        for (int matter = kStartMatter; matter <= kMaxTrialMatter; matter += kPurchaseCost) {
          results.push_back(playRectangle(bot, width, length, matter));
          progressBar.updateProgress(static_cast<int64_t>(results.size()));
        }
      }
    }
    return results;
  }

  static void printTable(const RectangleResults& results, const MaterialModel& model) {
    constexpr std::array kMatterColumns = {10, 20, 40, 60, 100, 150, 200};
    std::vector<std::string> header = {"width"};
    for (int matter : kMatterColumns) header.push_back(std::to_string(matter));
    header.insert(header.end(), {"plateau", "published"});
    TextTable table(header, "");
    for (int width = 1; width <= kMaxHeight; ++width) {
      std::vector<std::string> row = {std::to_string(width)};
      for (int matter : kMatterColumns)
        row.push_back(fmt::format("{:.1f}", computeMeanMargin(results, width, matter, matter)));
      for (double plateau : {computePlateau(results, width), kPublishedPlateaus[width - 1]})
        row.push_back(fmt::format("{:.1f}", plateau));
      table.addRow(row);
    }
    fmt::print("The margin in tiles, by matter at the start, over {} games\n\n{}\n", results.size(),
               table.toPlainText());
    fmt::print(
        "The fitted model has an RMS error of {:.1f} tiles:\n"
        "@planner:plateauPerTile={:.2f},plateauPerSquare={:.2f},leadBase={:.2f},leadPerTile={:.2f},"
        "leadPerTurn={:.2f}\n",
        computeRmse(model, results), model.plateauPerTile, model.plateauPerSquare, model.leadBase,
        model.leadPerTile, model.leadPerTurn);
  }

  static void printJson(const RectangleResults& results, const MaterialModel& model) {
    Json games = Json::array();
    for (const RectangleResult& game : results) {
      games.push_back(
          {{"width", game.width}, {"length", game.length}, {"matter", game.matter}, {"margin", game.margin}});
    }
    const Json modelJson = {{"plateauPerTile", model.plateauPerTile},
                            {"plateauPerSquare", model.plateauPerSquare},
                            {"leadBase", model.leadBase},
                            {"leadPerTile", model.leadPerTile},
                            {"leadPerTurn", model.leadPerTurn}};
    fmt::print("{}\n",
               formatJson({{"games", games}, {"model", modelJson}, {"error", computeRmse(model, results)}}));
  }

  std::vector<int> lengths_;
  std::string spec_ = kRectangleBotSpec;
  std::optional<std::string> chartFile_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> createRectanglesCommand() { return std::make_unique<RectanglesCommand>(); }

}  // namespace turf
