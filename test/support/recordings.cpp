#include "test/support/recordings.hpp"

#include <zlib.h>

#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "engine/referee/input.hpp"
#include "maps/text_file.hpp"

namespace turf {
namespace {

using nlohmann::json;

// Reads `path`, or `path`.gz if `path` does not exist. gzread passes uncompressed data through unchanged.
std::string readOptionallyCompressedFile(const std::string& path) {
  constexpr size_t kChunkBytes = 1 << 16;
  gzFile file = gzopen((std::filesystem::exists(path) ? path : path + ".gz").c_str(), "rb");
  if (file == nullptr) throw std::runtime_error("cannot open " + path);
  std::string text;
  std::array<char, kChunkBytes> chunk;
  for (int size = 0; (size = gzread(file, chunk.data(), chunk.size())) > 0;) text.append(chunk.data(), size);
  if (gzclose(file) != Z_OK) throw std::runtime_error("cannot read " + path);
  return text;
}

int forEachRecord(const std::string& kind, const std::function<void(const json&)>& visit) {
  std::vector<std::filesystem::path> directories = {"test/data/conformance"};
  const char* directoryOverride = std::getenv("TURF_RECORDINGS");
  const std::filesystem::path fullSetDirectory =
      directoryOverride != nullptr ? directoryOverride : "../shared/conformance";
  if (directoryOverride != nullptr || std::filesystem::exists(fullSetDirectory))
    directories.push_back(fullSetDirectory);
  int recordCount = 0;
  for (const std::filesystem::path& directory : directories) {
    const std::string text = readOptionallyCompressedFile(directory / (kind + ".jsonl"));
    for (std::string_view remaining = text; !remaining.empty(); ++recordCount)
      visit(json::parse(consumeLine(remaining)));
  }
  return recordCount;
}

int parseHexDigit(char digit) {
  constexpr int kHexValueA = 10;
  return digit >= 'a' ? digit - 'a' + kHexValueA : digit - '0';
}

State createEmptyBoard(const json& record) {
  State state;
  state.width = record.at("width");
  state.height = record.at("height");
  return state;
}

RecordedTurn parseRecordedTurn(const json& turn, State state) {
  const auto convertIndexToCell = [&](int index) { return toCell(index % state.width, index / state.width); };
  for (const json& stack : turn.at("units")) state.robots[convertIndexToCell(stack[0])] = stack[1];
  const std::string scrap = turn.at("scrap");
  const std::string owners = turn.at("owner");
  for (int index = 0; index < state.width * state.height; ++index) {
    const char owner = owners[index];
    state.setTile(convertIndexToCell(index), parseHexDigit(scrap[index]),
                  owner == '.' ? kNoOwner : std::tolower(owner) - 'a',
                  state.robots[convertIndexToCell(index)], std::isupper(owner) != 0);
  }
  state.matter = turn.at("matter");
  RecordedTurn recorded{state, turn.at("input_crc32"), {}};
  for (int seat = 0; seat < kSeatCount; ++seat) {
    if (const json& response = turn.at("output")[seat]; !response.is_null())
      recorded.responses[seat] = response;
  }
  return recorded;
}

}  // namespace

int forEachRecordedMap(const std::function<void(const RecordedMap&)>& visit) {
  return forEachRecord("maps", [&](const json& record) {
    State map = createEmptyBoard(record);
    for (int y = 0; y < map.height; ++y) {
      const std::string row = record.at("scrap")[y];
      for (int x = 0; x < map.width; ++x) map.setTile(toCell(x, y), parseHexDigit(row[x]));
    }
    for (int seat = 0; seat < kSeatCount; ++seat) {
      const Cell start = toCell(record.at("starts")[seat][0], record.at("starts")[seat][1]);
      map.owned[seat].set(start);
      for (Cell cell : getNeighbors(start)) map.setTile(cell, map.scrap[cell], seat, 1);
    }
    visit({record.at("seed"), record.at("league"), map, record.at("input_crc32")});
  });
}

int forEachRecordedGame(const std::string& kind, const std::function<void(const RecordedGame&)>& visit) {
  return forEachRecord(kind, [&](const json& record) {
    RecordedGame game{record.at("seed"), record.at("league"), {}, record.at("scores")};
    for (const json& turn : record.at("turns"))
      game.turns.push_back(parseRecordedTurn(turn, createEmptyBoard(record)));
    visit(game);
  });
}

uint32_t computeInputChecksum(const State& state, int seat) {
  std::string input;
  formatInput(state, seat, input);
  return crc32_z(0, reinterpret_cast<const Bytef*>(input.data()), input.size());
}

}  // namespace turf
