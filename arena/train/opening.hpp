// The maps and the randomized openings of training games.
//
// Self-play converges to one strategy, and value estimates become inaccurate for others, such as never
// building or spending all matter. Continuing such openings by self-play provides value targets for them.
#pragma once

#include "arena/agents/registry.hpp"
#include "arena/train/checkpoint.hpp"
#include "bot/agent.hpp"
#include "bot/network/network.hpp"
#include "engine/random.hpp"

namespace turf {

State sampleTrainingMap(const Checkpoint& checkpoint, Random& random);

// The planner and its personas.
class ScriptedOpponents {
 public:
  ScriptedOpponents();
  std::unique_ptr<Agent> sampleAgent(Random& random) const;

 private:
  std::vector<AgentFactory> factories_;
};

// Returns the position after a few turns in which each seat samples the policy with its own noise on the
// purchase logits. If `scriptedOpponent` is not null, it plays seat 1 instead.
State playRandomOpening(State state, const Network& network, Agent* scriptedOpponent, Random& random);

}  // namespace turf
