// RolloutAgent's parameters. See bot/planner/parameters.inc for the format.
// clang-format off
TURF_PARAMETER(int, variantCount, "plans", 12, 1, 1000, "number of planner variants compared per turn")
TURF_PARAMETER(int, opponentSampleCount, "replies", 3, 1, 100, "number of opponent variants sampled per planner variant")
TURF_PARAMETER(int, rolloutDepth, "depth", 2, 1, 200, "rollout depth in turns before evaluation")
