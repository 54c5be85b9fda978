#include "arena/bench/sample_games.hpp"

#include <zlib.h>

#include "arena/agents/registry.hpp"
#include "engine/protocol.hpp"
#include "engine/referee/referee.hpp"
#include "maps/generator.hpp"
#include "maps/reference_set.hpp"

namespace turf {
namespace {

using Specs = std::array<const char*, kSeatCount>;

void playSampleGames(const Specs& specs, int gameCount, int lastTurn,
                     const std::function<void(const SampleTurn&)>& visitTurn) {
  const std::array<BuiltinBot, kSeatCount> bots = {createBuiltinBot(specs[0]), createBuiltinBot(specs[1])};
  for (int game = 0; game < gameCount; ++game) {
    const std::array<std::unique_ptr<Agent>, kSeatCount> agents = {bots[0].makeAgent(), bots[1].makeAgent()};
    Referee referee(generateMap(getReferenceSeed(game)));
    while (!referee.isTerminal() && referee.getState().turn <= lastTurn) {
      const State state = referee.getState();
      std::array<ParsedResponse, kSeatCount> responses;
      for (int seat = 0; seat < kSeatCount; ++seat) {
        SearchBudget budget(bots[seat].limits, state.turn);
        responses[seat] = toResponse(agents[seat]->selectOrders(state.toPerspective(seat), budget));
      }
      referee.playTurn(responses[0], responses[1]);
      visitTurn(
          {state, {referee.getLastOutcome(0).executedOrders, referee.getLastOutcome(1).executedOrders}});
    }
  }
}

}  // namespace

const std::vector<SampleTurn>& getMidGameTurns() {
  static const std::vector<SampleTurn> turns = [] {
    constexpr int kGameCount = 64;
    constexpr int kFirstTurn = 10;
    constexpr int kLastTurn = 25;
    std::vector<SampleTurn> sampledTurns;
    playSampleGames({"@planner:work=1", "@planner:work=1"}, kGameCount, kLastTurn,
                    [&](const SampleTurn& turn) {
                      if (turn.state.turn >= kFirstTurn) sampledTurns.push_back(turn);
                    });
    return sampledTurns;
  }();
  return turns;
}

uint32_t computePlaySignature() {
  constexpr int kGameCount = 4;
  uLong checksum = 0;
  playSampleGames({"@turf:work=16", "@planner:work=4"}, kGameCount, kMaxTurns, [&](const SampleTurn& turn) {
    const std::string text = formatOrders(turn.orders[0]) + '\n' + formatOrders(turn.orders[1]) + '\n';
    checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(text.data()), text.size());
  });
  return static_cast<uint32_t>(checksum);
}

}  // namespace turf
