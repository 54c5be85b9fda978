// Parses the metrics that a bot prints to stderr in the notation of psyleague and cgarena: player metrics
// ("[PDATA] depth = 7"), game metrics ("[TDATA] islands = 3"), accumulated metrics ("[PDATA+] nodes = 50")
// and per-turn metrics ("[PDATA][12] depth = 7").
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace turf {

class MetricsParser {
 public:
  // Accepts stderr in chunks of any size.
  void parseChunk(std::string_view text);
  // Returns {"player": {NAME: VALUE}, "game": {...}, "turns": {"12": {"player": {...}}}}, omitting empty
  // objects, or an empty string if there are no metrics.
  std::string toJsonText() const;

 private:
  struct Key {
    std::optional<int> turn;
    bool isPlayerMetric;
    std::string name;

    auto operator<=>(const Key&) const = default;
  };

  void parseLine(std::string_view line);

  std::string line_;
  std::map<Key, std::string> metrics_;
};

}  // namespace turf
