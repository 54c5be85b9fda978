// Parameters used only by @planner and its difficulty and style presets, and excluded from the submitted bot.
// The format is that of bot/planner/parameters.inc.
// clang-format off
TURF_PARAMETER(int, repeatCount, "repeats", 24, 0, 100, "number of randomized movement solutions, of which the best is kept")
TURF_PARAMETER(bool, useFallbackMoves, "backups", false, 0, 1, "add a fallback move after each move that a recycler can block")
TURF_PARAMETER(int, maxEndgameSiteCount, "exactSites", 10, 0, 16, "maximum number of sites near the boundary for the exhaustive wall search")
TURF_PARAMETER(int, noAttackTurnCount, "noRush", 0, 0, 200, "number of initial turns in which no robot enters an opponent tile")
TURF_PARAMETER(bool, useMinCostMatching, "matching", false, 0, 1, "assign targets by minimum-cost matching instead of greedily")

// Opening lookahead.
TURF_PARAMETER(int, openingVariantCount, "opening", 6, 0, 64, "number of planner variants evaluated by rollout per opening turn")
TURF_PARAMETER(int, openingLength, "openingLength", 8, 0, 200, "length of the opening, in turns")
TURF_PARAMETER(int, openingRolloutDepth, "openingTurns", 3, 1, 10, "rollout depth, in turns")
TURF_PARAMETER(int, openingOpponentSampleCount, "openingReplies", 1, 1, 10, "number of opponent actions that each variant is evaluated against")
TURF_PARAMETER(float, openingReversalCost, "openingLoop", 0.3, 0, 4, "penalty, in tiles, for a move that is reversed on the next turn")
TURF_PARAMETER(float, perturbationScale, "variety", 1, 0, 3, "scale of the parameter perturbations in a variant")
TURF_PARAMETER(int, variantRepeatCount, "varietyRepeats", 2, 0, 100, "maximum number of randomized movement solutions in a variant")

// Spending limits.
TURF_PARAMETER(int, matterReserve, "reserve", 0, 0, 500, "matter that is not spent while the seats can reach each other")
TURF_PARAMETER(int, savingsThreshold, "burst", 0, 0, 500, "minimum matter for any spending other than defense")
TURF_PARAMETER(int, incomePerPurchase, "incomePerPurchase", 0, 0, 100, "income required per purchase after the first in a turn; 0 disables")
TURF_PARAMETER(int, savingsPerPurchase, "savingsPerPurchase", 0, 0, 500, "matter required per purchase after the first in a turn; 0 disables")

// Purchase priorities.
TURF_PARAMETER(bool, usePurchasePriorities, "bidding", false, 0, 1, "allocate matter by purchase priority instead of to defense first")
TURF_PARAMETER(float, incomePriority, "bidIncome", 3.3, 0, 6, "priority of an income recycler per tile of value above the income threshold")
TURF_PARAMETER(float, expansionPriority, "bidExpansion", 0.2, 0, 20, "priority of a spawn in a region without own robots")
TURF_PARAMETER(float, blockPriority, "bidBlock", 1.05, 0, 3, "priority of a blocking recycler, relative to a defense spawn")
TURF_PARAMETER(float, robotDeficitPriority, "bidOutnumbered", -0.2, -1, 2, "relative increase of defense priority in a region with only opponent robots")

// Retreat.
TURF_PARAMETER(bool, enableRetreat, "retreat", false, 0, 1, "retreat from an undefendable line to a shorter one")
TURF_PARAMETER(int, retreatThreatThreshold, "retreatThreat", 5, 0, 30, "total threat level (0 to 3 per stack) above which a choke point is searched for")
TURF_PARAMETER(int, retreatMaxAttackTiles, "retreatAttackers", 4, 1, 12, "maximum number of tiles from which a choke point can be attacked")
TURF_PARAMETER(int, retreatDepth, "retreatDepth", 4, 1, 12, "maximum distance to a choke point, in steps")
TURF_PARAMETER(int, retreatTurnCount, "retreatTurns", 5, 1, 30, "minimum number of turns for which a selected choke point is kept")
TURF_PARAMETER(float, retreatMinGain, "retreatGain", 1, 0, 20, "minimum gain, in tiles, for a retreat")
TURF_PARAMETER(float, retreatAbandonedWeight, "retreatCeded", 0.5, 0, 3, "weight of the abandoned tiles subtracted from the retreat gain")
