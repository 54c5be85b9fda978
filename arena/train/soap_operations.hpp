// The two operations from which optimizer.cpp builds a SOAP step, so that one definition serves both devices.
#pragma once

#include <cmath>
#include <cstddef>

namespace turf {

// Column-major matrices of one shape, `stride` floats apart.
struct MatrixBatch {
  constexpr float& at(int matrixIndex, int elementIndex) const {
    return data[matrixIndex * stride + elementIndex];
  }
  constexpr MatrixBatch transpose() const { return {data, rowCount, columnCount, stride, !isTransposed}; }

  float* data;
  int rowCount;  // as stored
  int columnCount;
  ptrdiff_t stride;
  bool isTransposed = false;
};

// result = resultDecay * result + left * right, for each matrix.
struct MatrixProduct {
  int matrixCount;
  MatrixBatch left;
  MatrixBatch right;
  MatrixBatch result;
  float resultDecay = 0;
};

// target = combine(target, source), for each element.
struct ElementUpdate {
  enum Formula {
    kLinear,    // targetWeight * target + sourceWeight * source
    kSquare,    // targetWeight * target + sourceWeight * source^2
    kNormalize  // target / sqrt(source)
  };

  constexpr int getElementCount() const { return target.rowCount * target.columnCount; }

  constexpr void updateElement(int matrixIndex, int elementIndex) const {
    constexpr float kEpsilon = 1e-12F;
    const float operand = source.at(matrixIndex, elementIndex);
    float& value = target.at(matrixIndex, elementIndex);
    value = formula == kNormalize
                ? value / (sqrtf(operand) + kEpsilon)
                : targetWeight * value + sourceWeight * operand * (formula == kSquare ? operand : 1);
  }

  int matrixCount;
  Formula formula;
  MatrixBatch target;
  MatrixBatch source;
  float targetWeight = 0;
  float sourceWeight = 0;
};

class MatrixDevice {
 public:
  virtual ~MatrixDevice() = default;
  virtual void multiplyMatrices(const MatrixProduct& product) = 0;
  virtual void updateElements(const ElementUpdate& update) = 0;
};

}  // namespace turf
