#include "arena/train/quantizer.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>
#include <numeric>
#include <valarray>

namespace turf {
namespace {

using Vector = std::valarray<double>;

// The order in which to round along one dimension of a layer, and how each element cancels the errors of the
// earlier ones: an LDL decomposition of the covariance, with pivoting.
struct Compensation {
  // `damping` is relative to the mean variance. It bounds the compensation where the covariance is nearly
  // singular. If `isLastFixed`, the last element stays last.
  Compensation(const std::vector<float>& covariance, int size, bool isLastFixed, double damping)
      : order(size), coefficients(size, Vector(size)) {
    double trace = 0;
    for (int row = 0; row < size; ++row) {
      std::copy_n(&covariance[row * size], size, std::begin(coefficients[row]));
      trace += coefficients[row][row];
    }
    for (int row = 0; row < size; ++row)
      coefficients[row][row] += damping * trace / size + std::numeric_limits<float>::min();
    std::ranges::iota(order, 0);
    for (auto last = order.end(); last-- != order.begin();) {
      // An element's error costs its variance given the later ones. Choosing the least each time, from the
      // back, evens out those costs, whose product is fixed.
      if (!isLastFixed || last + 1 != order.end()) {
        std::iter_swap(last, std::ranges::min_element(order.begin(), last + 1, {},
                                                      [&](int row) { return coefficients[row][row]; }));
      }
      Vector& pivotRow = coefficients[*last];
      pivotRow /= double{pivotRow[*last]};
      for (auto row = order.begin(); row != last; ++row)
        coefficients[*row] -= double{coefficients[*row][*last]} * pivotRow;
    }
  }

  std::vector<int> order;
  // Element i is rounded from its value plus coefficients[i][j] times the error of each earlier element j.
  std::vector<Vector> coefficients;
};

void writeInt16(long value, uint8_t* bytes) {
  bytes[0] = static_cast<uint8_t>(value);
  bytes[1] = static_cast<uint8_t>(value >> CHAR_BIT);
}

long selectScaleNumerator(const Vector& weights, int maxLevel) {
  // From here on, a scale's low byte changes it by at most 6%. It is rounded off, to save room in the bundle.
  constexpr int kMinCoarseNumerator = 2048;
  const double maxMagnitude = std::abs(Vector(std::begin(weights), weights.size() - 1)).max();
  const long numerator =
      std::clamp<long>(std::lround(maxMagnitude / maxLevel * kScaleDenominator), 1, UINT16_MAX - UINT8_MAX);
  return numerator < kMinCoarseNumerator ? numerator : (numerator + INT8_MAX) & ~UINT8_MAX;
}

// Quantizes one output: its weights, then its bias, whose 16 bits absorb the remaining error. Returns the
// values that `bytes` then stands for.
Vector quantizeColumn(const Vector& weights, const Vector& originalWeights, const Compensation& compensation,
                      int maxLevel, uint8_t* bytes) {
  const long scaleNumerator = selectScaleNumerator(weights, maxLevel);
  const double scale = static_cast<double>(scaleNumerator) / kScaleDenominator;
  writeInt16(scaleNumerator, bytes);
  Vector rounded = weights;
  for (const int input : compensation.order) {
    const double target = weights[input] + (compensation.coefficients[input] * (weights - rounded)).sum();
    if (input == compensation.order.back()) {
      const long bias = std::clamp<long>(std::lround(target * kActivationScale), INT16_MIN, INT16_MAX);
      writeInt16(bias, bytes + sizeof(int16_t));
      rounded[input] = static_cast<double>(bias) / kActivationScale;
    } else {
      // The weights of a masked input remain zero.
      const long level = originalWeights[input] == 0
                             ? 0
                             : std::clamp<long>(std::lround(target / scale), -maxLevel, maxLevel);
      bytes[kColumnHeaderSize + input] = static_cast<uint8_t>(level);
      rounded[input] = static_cast<double>(level) * scale;
    }
  }
  return rounded;
}

void appendLayer(const Model& model, int layer, const LayerCovariances& covariances, int maxLevel,
                 WeightBytes& bytes) {
  constexpr double kInputDamping = 1e-4;
  constexpr double kOutputDamping = 0.1;
  const int inputCount = model.getArchitecture().getInputCount(layer);
  const int outputCount = model.getArchitecture().getOutputCount(layer);
  const Compensation inputCompensation(covariances.inputs, inputCount + 1, true, kInputDamping);
  const Compensation outputCompensation(covariances.outputs, outputCount, false, kOutputDamping);
  const size_t offset = bytes.size();
  const size_t columnSize = kColumnHeaderSize + inputCount;
  bytes.resize(offset + outputCount * columnSize);
  std::vector<Vector> errors(outputCount, Vector(inputCount + 1));
  for (const int output : outputCompensation.order) {
    Vector originalWeights(inputCount + 1);
    for (int input = 0; input <= inputCount; ++input)
      originalWeights[input] = model.getWeights(layer)[input * outputCount + output];
    Vector weights = originalWeights;
    for (int other = 0; other < outputCount; ++other)
      weights += outputCompensation.coefficients[output][other] * errors[other];
    errors[output] = originalWeights - quantizeColumn(weights, originalWeights, inputCompensation, maxLevel,
                                                      &bytes[offset + output * columnSize]);
  }
}

}  // namespace

WeightBytes quantize(const Model& model, const OptimizerState& optimizerState, int maxLevel) {
  const NetworkArchitecture& architecture = model.getArchitecture();
  WeightBytes bytes;
  for (const int field : {kWeightsVersion, architecture.trunkChannels / kLaneCount,
                          architecture.hiddenChannels / kLaneCount, architecture.blockCount}) {
    bytes.push_back(field);
  }
  for (int layer = 0; layer < architecture.getLayerCount(); ++layer)
    appendLayer(model, layer, getCovariances(architecture, layer, optimizerState), maxLevel, bytes);
  return bytes;
}

}  // namespace turf
