// The matter budget: this turn's spending limit, and its allocation among purchase kinds.
#pragma once

#include "arena/agents/planner/baseline_context.hpp"

namespace turf {

// Returns the maximum number of purchases that `parameters` allow, given `matter` and per-turn `income`.
int computePurchaseLimit(const BaselineParameters& parameters, int matter, int income);

enum class PurchaseKind { kDefenseSpawn, kBlock, kIncome, kExpansion };

struct PurchaseRequest {
  PurchaseKind kind;
  Cell cell;
  float priority;  // in tiles
};

// Returns the purchase requests by decreasing priority, truncated to the affordable count.
std::vector<PurchaseRequest> selectPurchases(const BaselineContext& context);

// Planner stages. The defense stage may spend all matter that is not reserved for a later stage.
void applySpendingLimit(BaselineContext& context);
void allocateMatterBudget(BaselineContext& context);
void releaseIncomeBudget(BaselineContext& context);
void releaseExpansionBudget(BaselineContext& context);

}  // namespace turf
