// Applies the bots' responses to a game's state, and tracks disqualifications and scores.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/referee/response.hpp"
#include "engine/referee/router.hpp"
#include "engine/resolver.hpp"
#include "engine/state.hpp"

namespace turf {

constexpr int kDisqualifiedScore = -1;

struct SkippedCommand {
  int index;  // into ParsedResponse::commands
  SkipReason reason;
};

// The executed and skipped commands of one seat's response.
struct TurnOutcome {
  Orders executedOrders;  // moves are resolved to single steps
  std::vector<SkippedCommand> skipped;
};

class Referee {
 public:
  explicit Referee(const State& start) : state_(start) {}

  void playTurn(const ParsedResponse& seat0, const ParsedResponse& seat1);

  const State& getState() const { return state_; }
  const TurnOutcome& getLastOutcome(int seat) const { return outcomes_[seat]; }
  bool isTerminal() const { return state_.isTerminal() || disqualified_[0] || disqualified_[1]; }
  int getScore(int seat) const { return disqualified_[seat] ? kDisqualifiedScore : state_.countTiles(seat); }

 private:
  State state_;
  Router router_;
  std::array<bool, kSeatCount> disqualified_{};
  std::array<TurnOutcome, kSeatCount> outcomes_;
};

std::string_view describeSkipReason(SkipReason reason);

}  // namespace turf
