// Type, name, default, least, most, meaning: one line each, because `turf tune` rewrites the defaults.
// clang-format off
TURF_PARAMETER(bool, search, true, 0, 1, "look ahead; without it, play one draw from the network's policy")
TURF_PARAMETER(float, temperature, 0.4, 0.01, 2, "of the plans that may be played: lower is nearer the policy's favourite")
TURF_PARAMETER(float, exploration, 1.3, 0.1, 4, "temperature of the plans that are only tried")
TURF_PARAMETER(float, trials, 0.3, 0, 1, "share of the budget spent on trials, before the matrix")
TURF_PARAMETER(float, boldness, 60, 0, 500, "what a choice's gain in trials adds to its logit")
TURF_PARAMETER(float, foeBoldness, 20, 0, 500, "the same for the foe's choices")
TURF_PARAMETER(float, doubt, 4, 0.1, 50, "trials without gain that each choice starts with")
TURF_PARAMETER(float, locality, 0.6, 0, 1, "share of a choice's gain that is read from the tiles around it")
TURF_PARAMETER(int, seedPlans, 5, 1, 32, "plans of each side that enter the matrix untested")
TURF_PARAMETER(float, trust, 0.6, 0, 1, "chance that the foe plays one of those, not its equilibrium")
TURF_PARAMETER(bool, plannerPlans, true, 0, 1, "try the planner's plan for each side too")
TURF_PARAMETER(float, certainty, 0.99, 0, 1, "an expected result above which the network plays without search")
