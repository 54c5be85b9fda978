#include "engine/referee/referee.hpp"

#include "engine/step.hpp"

namespace turf {
namespace {

SkipReason resolveCommand(Resolver& resolver, Router& router, const State& state, int seat,
                          const Command& command) {
  if (!state.contains(command.from)) return SkipReason::kOutOfBounds;
  const Cell cell = toCell(command.from.x, command.from.y);
  if (command.action == Action::kBuild) return resolver.resolveBuild(seat, cell);
  if (command.action == Action::kSpawn) return resolver.resolveSpawn(seat, cell, command.amount);
  return resolver.resolveMove(seat, cell, command.to, command.amount,
                              [&](const auto&... arguments) { return router.findStep(arguments...); });
}

}  // namespace

void Referee::playTurn(const ParsedResponse& seat0, const ParsedResponse& seat1) {
  const std::array<const ParsedResponse*, kSeatCount> responses = {&seat0, &seat1};
  for (int seat = 0; seat < kSeatCount; ++seat) {
    disqualified_[seat] = responses[seat]->protocolError.has_value();
    outcomes_[seat].skipped.clear();
  }
  Resolver resolver(state_);
  for (const Action phase : {Action::kBuild, Action::kSpawn, Action::kMove}) {
    for (int seat = 0; seat < kSeatCount; ++seat) {
      if (disqualified_[seat] && phase != Action::kBuild) continue;
      const std::vector<Command>& commands = responses[seat]->commands;
      for (int index = 0; index < static_cast<int>(commands.size()); ++index) {
        if (commands[index].action != phase) continue;
        const SkipReason reason = resolveCommand(resolver, router_, state_, seat, commands[index]);
        if (reason != SkipReason::kNone) outcomes_[seat].skipped.push_back({index, reason});
      }
    }
  }
  for (int seat = 0; seat < kSeatCount; ++seat) outcomes_[seat].executedOrders = resolver.getOrders(seat);
  applyResolvedOrders(state_, resolver.getOrders(0), resolver.getOrders(1));
}

std::string_view describeSkipReason(SkipReason reason) {
  switch (reason) {
    case SkipReason::kNone:
      break;
    case SkipReason::kNotOwned:
      return "the tile is not the player's";
    case SkipReason::kHasRecycler:
      return "the tile has a recycler";
    case SkipReason::kHasRobots:
      return "the tile has robots";
    case SkipReason::kInsufficientMatter:
      return "not enough matter";
    case SkipReason::kNonPositiveAmount:
      return "the amount is zero";
    case SkipReason::kSameTile:
      return "the target is the origin";
    case SkipReason::kInsufficientRobots:
      return "not enough robots left to move";
    case SkipReason::kNoRoute:
      return "no step leads toward the target";
    case SkipReason::kOutOfBounds:
      return "the tile is off the grid";
  }
  return "executed";
}

}  // namespace turf
