#include "arena/game/game_traits.hpp"

#include <fmt/core.h>
#include <limits>

namespace turf {
namespace {

constexpr const char* kWidthAttribute = "width";
constexpr const char* kHeightAttribute = "height";
constexpr const char* kSymmetryAttribute = "symmetry";
constexpr const char* kGrassAttribute = "grass_share";
constexpr const char* kScrapAttribute = "scrap";
constexpr const char* kDistanceAttribute = "start_distance";

template <class Value>
Value getAttribute(const Attributes& attributes, std::string_view name) {
  const auto* value = std::get_if<Value>(findAttribute(attributes, name));
  return value != nullptr ? *value : Value();
}

std::string formatMapSize(const Attributes& map) {
  return fmt::format("{}x{}", getAttribute<double>(map, kWidthAttribute),
                     getAttribute<double>(map, kHeightAttribute));
}

std::string formatSymmetry(const Attributes& map) {
  return getAttribute<std::string>(map, kSymmetryAttribute);
}

std::string formatGrassFraction(const Attributes& map) {
  constexpr double kPercent = 100;
  return fmt::format("{:.1f}%", kPercent * getAttribute<double>(map, kGrassAttribute));
}

std::string formatStartDistance(const Attributes& map) {
  const auto distance = getAttribute<double>(map, kDistanceAttribute);
  return distance == kUnreachableDistance ? "-" : fmt::format("{}", distance);
}

constexpr double kNoUpperBound = std::numeric_limits<double>::infinity();

const GameTraits kBuiltinTraits = {
    "tiles",
    {{"width", "up to 15", kWidthAttribute, 0, 16},
     {"width", "16-19", kWidthAttribute, 16, 20},
     {"width", "20-24", kWidthAttribute, 20, kNoUpperBound},
     {"symmetry", "mirrored", kSymmetryAttribute},
     {"symmetry", "rotated", kSymmetryAttribute},
     {"symmetry", "none", kSymmetryAttribute},
     {"grass", "under 10%", kGrassAttribute, 0, 0.1},
     {"grass", "10-15%", kGrassAttribute, 0.1, 0.15},
     {"grass", "15-25%", kGrassAttribute, 0.15, 0.25},
     {"grass", "25% and over", kGrassAttribute, 0.25, kNoUpperBound},
     {"start distance", "up to 7", kDistanceAttribute, 0, 8},
     {"start distance", "8-11", kDistanceAttribute, 8, 12},
     {"start distance", "12-15", kDistanceAttribute, 12, 16},
     {"start distance", "16 and over", kDistanceAttribute, 16, kNoUpperBound},
     {"start distance", "out of reach", kDistanceAttribute, kUnreachableDistance, 0}},
    {{"size", 'l', formatMapSize},
     {"symmetry", 'l', formatSymmetry},
     {"grass", 'r', formatGrassFraction},
     {"distance", 'r', formatStartDistance}},
    {kWidthAttribute, kHeightAttribute, kSymmetryAttribute, kGrassAttribute, kDistanceAttribute}};
const GameTraits kExternalTraits{};

}  // namespace

bool AttributeClass::containsSeed(const Attributes& attributes) const {
  const AttributeValue* value = findAttribute(attributes, attribute);
  if (const auto* number = std::get_if<double>(value)) return *number >= lowerBound && *number < upperBound;
  return value != nullptr && std::get<std::string>(*value) == label;
}

const GameTraits& getGameTraits(const RefereeConfig& referee) {
  return referee.isBuiltin() ? kBuiltinTraits : kExternalTraits;
}

Attributes toAttributes(const MapProperties& map) {
  return {{kWidthAttribute, static_cast<double>(map.width)},
          {kHeightAttribute, static_cast<double>(map.height)},
          {kSymmetryAttribute, std::string(toString(map.symmetry))},
          {kGrassAttribute, map.grassFraction},
          {kScrapAttribute, static_cast<double>(map.scrap)},
          {kDistanceAttribute, static_cast<double>(map.startDistance)}};
}

}  // namespace turf
