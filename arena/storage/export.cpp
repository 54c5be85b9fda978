#include "arena/storage/export.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "arena/game/game_traits.hpp"
#include "arena/storage/games.hpp"
#include "arena/util/json.hpp"

namespace turf {
namespace {

class LineWriter {
 public:
  enum class Style { kCsvHeader, kCsv, kJson };
  explicit LineWriter(Style style) : style_(style) {}

  template <class Number>
  void writeNumber(std::string_view name, Number value) {
    if (beginField(name)) fmt::format_to(std::back_inserter(line_), FMT_COMPILE("{}"), value);
  }
  // In JSON a seed is a string, because a JavaScript number cannot represent every 64-bit value.
  void writeSeed(std::string_view name, int64_t value) {
    style_ == Style::kJson ? writeText(name, std::to_string(value)) : writeNumber(name, value);
  }
  void writeText(std::string_view name, std::string_view value) {
    if (!beginField(name)) return;
    line_ += style_ == Style::kCsv ? escapeCsvCell(value) : value.empty() ? "null" : quoteJson(value);
  }
  void writeJson(std::string_view name, std::string_view value) {
    if (style_ != Style::kJson || value.empty()) return writeText(name, value);
    if (beginField(name)) line_ += value;
  }
  // A null `value` gives an empty field. Fractions are rounded to single precision, to keep lines short.
  void writeAttribute(std::string_view name, const AttributeValue* value) {
    if (const auto* number = std::get_if<double>(value))
      return writeNumber(name, static_cast<float>(*number));
    writeText(name, value != nullptr ? std::get<std::string>(*value) : "");
  }
  // While set, every value is written as an empty field.
  void setBlank(bool isBlank) { isBlank_ = isBlank; }
  void setSuffix(std::string_view suffix) { suffix_ = suffix; }

  void flushLine(std::FILE* output) {
    fmt::print(output, "{}{}\n", line_, style_ == Style::kJson ? "}" : "");
    line_.clear();
  }

 private:
  // Writes the separator and, except in a CSV row, the field name. Returns whether to write the value.
  bool beginField(std::string_view name) {
    if (!line_.empty()) line_ += ',';
    if (style_ == Style::kCsvHeader) line_.append(name).append(suffix_);
    if (style_ == Style::kJson)
      line_.append(line_.empty() ? "{\"" : "\"").append(name).append(suffix_).append("\":");
    if (isBlank_ && style_ == Style::kJson) line_ += "null";
    return style_ != Style::kCsvHeader && !isBlank_;
  }

  static std::string escapeCsvCell(std::string_view value) {
    // Prevents CSV formula injection: spreadsheets evaluate a cell that starts with one of these characters.
    std::string cell = value.substr(0, 1).find_first_of("=+-@\t\r") == 0 ? "'" : "";
    const auto needsQuotes = [](char character) {
      return character == ',' || character == '"' || character == ';' || character <= ' ';
    };
    if (std::none_of(value.begin(), value.end(), needsQuotes)) return cell.append(value);
    for (const char character : value) cell.append(character == '"' ? 2 : 1, character);
    return '"' + cell + '"';
  }

  Style style_;
  bool isBlank_ = false;
  std::string_view suffix_;
  std::string line_;
};

void writeSide(LineWriter& writer, const StoredBot& bot, const SideResult& side) {
  constexpr size_t kDigestPrefixLength = 16;
  writer.writeText("bot", bot.name);
  writer.writeText("digest", std::string_view(bot.digest).substr(0, kDigestPrefixLength));
  writer.writeNumber("score", side.score);
  writer.writeText("forfeit", side.forfeitReason == ForfeitReason::kNone ? "" : toString(side.forfeitReason));
  writer.writeText("forfeit_detail", side.forfeitDetail);
  writer.writeNumber("skipped_orders", side.skippedOrderCount);
  writer.writeNumber("first_turn_ms", side.firstTurnMs);
  writer.writeNumber("worst_turn_ms", side.maxTurnMs);
  writer.writeNumber("later_turns_ms", side.totalTurnMs);
  writer.writeJson("figures", side.metrics);
}

// The columns that the exported runs need between them.
struct ExportLayout {
  int seatCount = kMinSeatCount;
  std::vector<std::string> attributeNames;
  bool hasExternalReferee = false;
};

ExportLayout computeLayout(const std::vector<StoredRun>& runs) {
  ExportLayout layout;
  for (const StoredRun& run : runs) {
    layout.seatCount = std::max(layout.seatCount, run.getSeatCount());
    layout.hasExternalReferee = layout.hasExternalReferee || !run.gameConfig.referee.isBuiltin();
    for (const std::string& name : getGameTraits(run.gameConfig.referee).exportedAttributes) {
      if (!std::ranges::contains(layout.attributeNames, name)) layout.attributeNames.push_back(name);
    }
  }
  return layout;
}

std::string formatAttributesJson(const Attributes& attributes) {
  Json object = Json::object();
  for (const auto& [name, value] : attributes)
    object[name] = std::visit([](const auto& content) { return Json(content); }, value);
  return formatJson(object);
}

// Calls writeFields(bot, result) for each side of the layout, with that side's suffix.
template <class Function>
void writeSides(LineWriter& writer, const ExportLayout& layout, const StoredRun& run, const GameResult& game,
                Function writeFields) {
  constexpr std::array<std::string_view, kMaxSeatCount> kSuffixes = {"_a", "_b", "_c", "_d"};
  for (int side = 0; side < layout.seatCount; ++side) {
    const bool isAbsent = side >= run.getSeatCount();
    writer.setSuffix(kSuffixes[side]);
    writer.setBlank(isAbsent);
    writeFields(run.bots[isAbsent ? kA : side], game.sides[isAbsent ? kA : side]);
  }
  writer.setSuffix("");
  writer.setBlank(false);
}

// New columns go last, so that the positions of the others do not change.
void writeGame(LineWriter& writer, const ExportLayout& layout, const StoredRun& run, const Matchup& matchup,
               const GroupResult& group, int rotation) {
  const GameResult& game = group.games[rotation];
  writer.writeNumber("run", run.id);
  writer.writeNumber("pair", group.index);
  writer.writeSeed("seed", group.seed);
  writer.writeNumber("seat_a", rotation);
  writer.writeNumber("points_a", game.getHalfPoints(matchup) / (2.0 * matchup.getComparisonCount()));
  writer.writeNumber("turns", game.turnCount);
  for (const std::string& name : layout.attributeNames)
    writer.writeAttribute(name, findAttribute(group.attributes, name));
  writeSides(writer, layout, run, game,
             [&](const StoredBot& bot, const SideResult& side) { writeSide(writer, bot, side); });
  writeSides(writer, layout, run, game, [&](const StoredBot& /*bot*/, const SideResult& side) {
    writer.writeNumber("blocked_moves", side.blockedMoveCount);
    writer.writeNumber("excused_turns", side.excusedTurnCount);
    writer.writeNumber("excused_ms", side.excusedMs);
  });
  if (!layout.hasExternalReferee) return;
  writer.writeJson("attributes", formatAttributesJson(group.attributes));
  writer.writeJson("referee_metrics", game.metrics);
}

}  // namespace

void exportGames(const Store& store, const std::vector<StoredRun>& runs, ExportFormat format,
                 std::FILE* output) {
  const ExportLayout layout = computeLayout(runs);
  if (format == ExportFormat::kCsv) {
    LineWriter header(LineWriter::Style::kCsvHeader);
    StoredRun run;
    run.bots.resize(kMinSeatCount);
    GroupResult group;
    group.games.emplace_back().sides.resize(kMinSeatCount);
    writeGame(header, layout, run, {}, group, 0);
    header.flushLine(output);
  }
  LineWriter writer(format == ExportFormat::kCsv ? LineWriter::Style::kCsv : LineWriter::Style::kJson);
  for (const StoredRun& run : runs) {
    const Matchup matchup = createMatchup(run.listBotIds(), kA);
    forEachGroup(store, run.id, [&](const GroupResult& group) {
      for (int rotation = 0; rotation < group.getSeatCount(); ++rotation) {
        writeGame(writer, layout, run, matchup, group, rotation);
        writer.flushLine(output);
      }
    });
  }
}

}  // namespace turf
