// Simulates how many games a schedule needs to rate a new bot. docs/league.md states the method.
#pragma once

#include <cstdint>

namespace turf {

enum class Schedule {
  kContinuous,   // proposeMatch
  kRoundRobin,   // every pairing of all bots in turn
  kGauntlet,     // the new bot against every other in turn
  kRandomQuota,  // psyleague's default: random opponents for the new bot's first 200 games, then random pairs
};

constexpr double kTargetEloError = 20;

struct LeagueSimulationResult {
  double meanGameCount;  // all games, with or without the new bot
  double coverage;       // the fraction of trials whose final rating is within kTargetEloError of the truth
};

// Each trial adds a bot to a league of 20, and plays until its 95% interval is within kTargetEloError. All
// strengths are uniform in a range of width eloRange. A trial has the same league under every schedule.
LeagueSimulationResult simulateLeague(Schedule schedule, double eloRange, int trialCount);

}  // namespace turf
