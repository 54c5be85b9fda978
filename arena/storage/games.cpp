#include "arena/storage/games.hpp"

#include <fmt/format.h>
#include <charconv>
#include <cmath>
#include <ranges>
#include "arena/storage/run_totals.hpp"
#include "arena/text/strings.hpp"

namespace turf {
namespace {

// Times are stored as integer microseconds, which take a third of the space of REAL values.
constexpr double kMicrosecondsPerMs = 1000;
int64_t toMicroseconds(double ms) { return std::llround(ms * kMicrosecondsPerMs); }

std::optional<std::string_view> toNullableText(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

struct SideColumn {
  const char* name;
  const char* type;
};

// Each has a suffix from _a to _d. bindGame and readGame follow this order.
constexpr auto kSideColumns = std::to_array<SideColumn>({{"score", "REAL"},
                                                         {"first_turn_us", "INTEGER"},
                                                         {"worst_turn_us", "INTEGER"},
                                                         {"later_turns_us", "INTEGER"},
                                                         {"turn_times", "BLOB"},
                                                         {"skipped_orders", "INTEGER"},
                                                         {"blocked_moves", "INTEGER"},
                                                         {"excused_turns", "INTEGER"},
                                                         {"excused_us", "INTEGER"},
                                                         {"forfeit", "TEXT"},
                                                         {"forfeit_detail", "TEXT"},
                                                         {"metrics", "TEXT"}});

std::string formatColumnName(const SideColumn& column, int side) {
  return fmt::format("{}_{:c}", column.name, 'a' + side);
}

std::string formatColumnList(int seatCount, DetailLevel detail) {
  std::string list = "group_index, rotation, seed, hash";
  if (detail >= DetailLevel::kAttributes) list += ", turns, attributes";
  if (detail >= DetailLevel::kMetrics) list += ", metrics";
  for (int side = 0; side < seatCount; ++side) {
    for (const SideColumn& column :
         std::span(kSideColumns).first(detail == DetailLevel::kAll ? kSideColumns.size() : 1))
      list += ", " + formatColumnName(column, side);
    if (detail == DetailLevel::kMetrics) list += ", " + formatColumnName(kSideColumns.back(), side);
  }
  return list;
}

// Attributes are not JSON, because parsing that would take most of the time of a scan.
constexpr char kAttributeSeparator = '\t';

std::string encodeAttributes(const Attributes& attributes) {
  std::string text;
  for (const auto& [name, value] : attributes) {
    const auto* number = std::get_if<double>(&value);
    text += replaceControlCharacters(name) + kAttributeSeparator;
    text +=
        number != nullptr ? fmt::to_string(*number) : replaceControlCharacters(std::get<std::string>(value));
    text += kAttributeSeparator;
  }
  return text;
}

void decodeAttributes(std::string_view text, Attributes& attributes) {
  attributes.clear();
  std::optional<std::string_view> name;
  for (const auto part : std::views::split(text, kAttributeSeparator)) {
    const std::string_view field(part);
    if (!name) {
      name = field;
      continue;
    }
    double number = 0;
    const auto [end, error] = std::from_chars(field.begin(), field.end(), number);
    const bool isNumber = error == std::errc() && end == field.end() && std::isfinite(number);
    attributes.emplace_back(*std::exchange(name, std::nullopt),
                            isNumber ? AttributeValue(number) : std::string(field));
  }
}

void bindGame(Statement& row, const GroupResult& group, int rotation) {
  const GameResult& game = group.games[rotation];
  row.bindValues(group.index, rotation, group.seed, static_cast<int64_t>(game.hash), game.turnCount,
                 toNullableText(rotation == 0 ? encodeAttributes(group.attributes) : ""),
                 toNullableText(game.metrics));
  for (const SideResult& side : game.sides) {
    row.bindValues(
        side.score, toMicroseconds(side.firstTurnMs), toMicroseconds(side.maxTurnMs),
        toMicroseconds(side.totalTurnMs), Blob{side.turnTimes}, side.skippedOrderCount, side.blockedMoveCount,
        side.excusedTurnCount, toMicroseconds(side.excusedMs),
        toNullableText(side.forfeitReason == ForfeitReason::kNone ? "" : toString(side.forfeitReason)),
        toNullableText(side.forfeitDetail), toNullableText(side.metrics));
  }
}

// Returns false if the row is not game expectedRotation of `group`. `text` is a scratch buffer.
bool readGame(Statement& row, DetailLevel detail, int expectedRotation, GroupResult& group,
              std::string& text) {
  GameResult& game = group.games[expectedRotation];
  int64_t index = 0;
  int rotation = 0;
  int64_t hash = 0;
  row.readColumns(index, rotation, group.seed, hash);
  if (rotation != expectedRotation || (rotation > 0 && index != group.index)) return false;
  group.index = index;
  game.hash = hash;
  if (detail >= DetailLevel::kAttributes) {
    row.readColumns(game.turnCount, text);
    if (rotation == 0) decodeAttributes(text, group.attributes);
  }
  if (detail >= DetailLevel::kMetrics) row.readColumns(game.metrics);
  game.sides.resize(group.getSeatCount());
  for (SideResult& side : game.sides) {
    row.readColumns(side.score);
    if (detail == DetailLevel::kMetrics) row.readColumns(side.metrics);
    if (detail != DetailLevel::kAll) continue;
    row.readColumns(side.firstTurnMs, side.maxTurnMs, side.totalTurnMs, side.turnTimes,
                    side.skippedOrderCount, side.blockedMoveCount, side.excusedTurnCount, side.excusedMs,
                    text, side.forfeitDetail, side.metrics);
    decodeSideColumns(text, side);
  }
  return true;
}

[[noreturn]] void throwIncompleteGroup(const Database& database, int64_t runId, int64_t index) {
  throw std::runtime_error(
      fmt::format("{}: run {} has an incomplete group near index {}, expected one game per seat",
                  database.getPath(), runId, index));
}

}  // namespace

std::string formatSideColumnDefinitions() {
  std::string sql;
  for (int side = 0; side < kMaxSeatCount; ++side) {
    for (const SideColumn& column : kSideColumns)
      sql += fmt::format("  {} {},\n", formatColumnName(column, side), column.type);
  }
  return sql;
}

void decodeSideColumns(std::string_view forfeitName, SideResult& side) {
  for (double* time : {&side.firstTurnMs, &side.maxTurnMs, &side.totalTurnMs, &side.excusedMs})
    *time /= kMicrosecondsPerMs;
  side.forfeitReason = forfeitName.empty() ? ForfeitReason::kNone : parseForfeitReason(forfeitName);
}

// The unary plus keeps SQLite from recompiling the query whenever the limit is bound.
GroupReader::GroupReader(const Store& store, int seatCount, DetailLevel detail)
    : database_(store.getDatabase()),
      seatCount_(seatCount),
      detail_(detail),
      rows_(database_,
            fmt::format("SELECT {} FROM games WHERE run = ? AND group_index >= ? AND group_index < ?"
                        " ORDER BY group_index, rotation LIMIT +?",
                        formatColumnList(seatCount, detail))) {}

void GroupReader::readGroups(int64_t runId, const GroupVisitor& visitGroup, GroupRange range,
                             int64_t maxGroupCount) {
  constexpr int64_t kBatchGroupCount = 512;
  std::string text;
  for (int64_t remainingCount = maxGroupCount; remainingCount > 0; remainingCount -= kBatchGroupCount) {
    const int64_t batchGameCount = std::min(kBatchGroupCount, remainingCount) * seatCount_;
    rows_.bindValues(runId, range.begin, range.end, batchGameCount);
    int64_t gameCount = 0;
    for (; rows_.fetchRow(); ++gameCount) {
      if (gameCount / seatCount_ == std::ssize(batch_)) batch_.emplace_back().games.resize(seatCount_);
      GroupResult& group = batch_[gameCount / seatCount_];
      if (!readGame(rows_, detail_, static_cast<int>(gameCount % seatCount_), group, text))
        throwIncompleteGroup(database_, runId, group.index);
    }
    const int64_t groupCount = gameCount / seatCount_;
    if (gameCount % seatCount_ != 0) throwIncompleteGroup(database_, runId, batch_[groupCount].index);
    for (const GroupResult& group : std::span(batch_).first(groupCount)) visitGroup(group);
    if (gameCount < batchGameCount) return;
    range.begin = batch_[groupCount - 1].index + 1;
  }
}

void forEachGroup(const Store& store, int64_t runId, const GroupVisitor& visitGroup, DetailLevel detail,
                  GroupRange range) {
  const auto seatCount = static_cast<int>(loadLineupIds(store.getDatabase(), runId).size());
  GroupReader(store, seatCount, detail).readGroups(runId, visitGroup, range);
}

std::vector<GroupRange> loadStoredRanges(const Store& store, int64_t runId) {
  Statement rows = store.getDatabase().prepareQuery(
      "SELECT group_index FROM games WHERE run = ? AND rotation = 0 ORDER BY group_index", runId);
  std::vector<GroupRange> ranges;
  for (int64_t index = 0; rows.fetchRow(); ++ranges.back().end) {
    rows.readColumns(index);
    if (ranges.empty() || ranges.back().end != index) ranges.push_back({index, index});
  }
  return ranges;
}

std::vector<const GroupResult*> insertGroups(const Database& database, int64_t runId,
                                             const std::vector<GroupResult>& groups) {
  const auto seatCount = static_cast<int>(loadLineupIds(database, runId).size());
  const std::string columns = formatColumnList(seatCount, DetailLevel::kAll);
  std::string parameters = "?";
  for (auto count = std::ranges::count(columns, ','); count > 0; --count) parameters += ", ?";
  Statement row(database, fmt::format("INSERT OR IGNORE INTO games (run, {}) VALUES ({}, {})", columns, runId,
                                      parameters));
  std::vector<const GroupResult*> insertedGroups;
  std::vector<const GroupResult*> duplicateGroups;
  for (const GroupResult& group : groups) {
    if (group.getSeatCount() != seatCount) throwIncompleteGroup(database, runId, group.index);
    int insertedRowCount = 0;
    for (int rotation = 0; rotation < seatCount; ++rotation) {
      bindGame(row, group, rotation);
      insertedRowCount += row.executeUpdate();
    }
    (insertedRowCount > 0 ? insertedGroups : duplicateGroups).push_back(&group);
  }
  addToRunTotals(database, runId, insertedGroups);
  return duplicateGroups;
}

}  // namespace turf
