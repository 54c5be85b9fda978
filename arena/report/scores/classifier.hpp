// Maps the values of one variable to classes, such as "16-19".
#pragma once

#include <map>
#include <optional>

#include "arena/game/game_traits.hpp"

namespace turf {

class Classifier {
 public:
  // Uses the classes of `attribute` in `traits`, if it has any. Otherwise, numbers are split at the quartiles
  // of sampleValues if there are many distinct ones, and any other value is a class of its own.
  Classifier(const GameTraits& traits, const std::string& attribute,
             const std::vector<AttributeValue>& sampleValues);

  // Returns an index for getLabel.
  size_t classifyValue(const std::optional<AttributeValue>& value);
  const std::string& getLabel(size_t classIndex) const { return labels_[classIndex]; }
  // Returns the class indexes in display order.
  std::vector<size_t> listClasses() const;

 private:
  struct Range {
    double lowerBound;
    double upperBound;
    size_t classIndex;
  };

  size_t addClass(std::string label);
  void addQuartileRanges(std::vector<double> numbers);

  std::vector<std::string> labels_;
  size_t missingClass_ = addClass("not reported");
  size_t overflowClass_ = addClass("other");
  std::vector<Range> ranges_;
  std::map<AttributeValue, size_t> classesByValue_;
};

}  // namespace turf
