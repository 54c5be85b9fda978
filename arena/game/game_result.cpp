#include "arena/game/game_result.hpp"

#include <algorithm>

namespace turf {
namespace {

// Sums getValue(own score, opponent score) over the matchup's comparisons.
template <class Function>
auto sumComparisons(const GameResult& game, const Matchup& matchup, Function getValue) {
  decltype(getValue(0.0, 0.0)) sum = 0;
  for (size_t own = 0; own < game.sides.size(); ++own) {
    for (size_t opponent = 0; matchup.ownSides[own] && opponent < game.sides.size(); ++opponent) {
      if (matchup.opponentSides[opponent]) sum += getValue(game.sides[own].score, game.sides[opponent].score);
    }
  }
  return sum;
}

}  // namespace

const AttributeValue* findAttribute(const Attributes& attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attributes::value_type::first);
  return found == attributes.end() ? nullptr : &found->second;
}

double GameResult::getMargin(const Matchup& matchup) const {
  return sumComparisons(*this, matchup, std::minus<>()) / matchup.getComparisonCount();
}

int GameResult::getHalfPoints(const Matchup& matchup) const {
  return sumComparisons(*this, matchup, [](double own, double opponent) {
    return own < opponent ? 0 : own == opponent ? 1 : 2;
  });
}

int GroupResult::getHalfPoints(const Matchup& matchup) const {
  int sum = 0;
  for (const GameResult& game : games) sum += game.getHalfPoints(matchup);
  return sum;
}

double GroupResult::getMargin(const Matchup& matchup) const {
  double sum = 0;
  for (const GameResult& game : games) sum += game.getMargin(matchup);
  return sum;
}

uint64_t GroupResult::computeHash() const {
  uint64_t sum = 0;
  for (const GameResult& game : games) sum += game.hash;
  return sum;
}

}  // namespace turf
