#include "arena/report/scores/classifier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

namespace turf {

Classifier::Classifier(const GameTraits& traits, const std::string& attribute,
                       const std::vector<AttributeValue>& sampleValues) {
  constexpr size_t kMaxUnbinnedNumberCount = 8;
  for (const AttributeClass& candidate : traits.classes) {
    if (candidate.attribute == attribute && candidate.lowerBound < candidate.upperBound)
      ranges_.push_back({candidate.lowerBound, candidate.upperBound, addClass(candidate.label)});
  }
  std::vector<double> numbers;
  for (const AttributeValue& value : sampleValues) {
    if (const auto* number = std::get_if<double>(&value)) numbers.push_back(*number);
  }
  if (ranges_.empty() && std::set(numbers.begin(), numbers.end()).size() > kMaxUnbinnedNumberCount)
    addQuartileRanges(std::move(numbers));
}

size_t Classifier::addClass(std::string label) {
  labels_.push_back(std::move(label));
  return labels_.size() - 1;
}

void Classifier::addQuartileRanges(std::vector<double> numbers) {
  constexpr size_t kRangeCount = 4;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  std::ranges::sort(numbers);
  double lowerBound = -kInfinity;
  for (size_t quartile = 1; quartile < kRangeCount; ++quartile) {
    // Moves the boundary past a frequent value, so that no range is empty.
    const auto boundary =
        std::max(numbers.begin() + static_cast<ptrdiff_t>(quartile * numbers.size() / kRangeCount),
                 std::ranges::upper_bound(numbers, std::max(lowerBound, numbers.front())));
    if (boundary == numbers.end()) break;
    const std::string prefix = ranges_.empty() ? "" : fmt::format("{:g} to ", lowerBound);
    ranges_.push_back({lowerBound, *boundary, addClass(fmt::format("{}under {:g}", prefix, *boundary))});
    lowerBound = *boundary;
  }
  ranges_.push_back({lowerBound, kInfinity, addClass(fmt::format("{:g} and over", lowerBound))});
}

size_t Classifier::classifyValue(const std::optional<AttributeValue>& value) {
  constexpr size_t kMaxClassCount = 256;
  if (!value) return missingClass_;
  if (const auto* number = std::get_if<double>(&*value)) {
    for (const auto& [lowerBound, upperBound, classIndex] : ranges_) {
      if (*number >= lowerBound && *number < upperBound) return classIndex;
    }
  }
  if (const auto entry = classesByValue_.find(*value); entry != classesByValue_.end()) return entry->second;
  if (classesByValue_.size() == kMaxClassCount) return overflowClass_;
  return classesByValue_[*value] =
             addClass(std::visit([](const auto& content) { return fmt::format("{}", content); }, *value));
}

std::vector<size_t> Classifier::listClasses() const {
  std::vector<size_t> classes;
  classes.reserve(labels_.size());
  for (const Range& range : ranges_) classes.push_back(range.classIndex);
  for (const auto& [value, classIndex] : classesByValue_) classes.push_back(classIndex);
  classes.insert(classes.end(), {overflowClass_, missingClass_});
  return classes;
}

}  // namespace turf
