#include "arena/train/optimizer.hpp"

#include <cmath>

#include "arena/train/host_matrices.hpp"
#include "arena/train/layer_shape.hpp"
#include "arena/train/parallel.hpp"

namespace turf {
namespace {

constexpr float kMomentumDecay = 0.9F;
constexpr float kVarianceDecay = 0.99F;
constexpr float kWeightDecay = 0.04F;

// In column-major order, a layer is a matrix with one row per output.
int getLayerStateSize(const NetworkArchitecture& architecture, int layer) {
  const int rowCount = architecture.getOutputCount(layer);
  const int columnCount = architecture.getInputCount(layer) + 1;
  return 2 * (rowCount * columnCount + rowCount * rowCount + columnCount * columnCount);
}

size_t getLayerStateOffset(const NetworkArchitecture& architecture, int layer) {
  size_t offset = 0;
  for (int index = 0; index < layer; ++index) offset += getLayerStateSize(architecture, index);
  return offset;
}

// The state of a layer, and of the following ones that have its shape.
struct LayerState {
  LayerState(const NetworkArchitecture& architecture, int layer, float* state) {
    const int rowCount = architecture.getOutputCount(layer);
    const int columnCount = architecture.getInputCount(layer) + 1;
    state += getLayerStateOffset(architecture, layer);
    const auto takeMatrix = [&](int matrixRowCount, int matrixColumnCount) {
      return MatrixBatch{std::exchange(state, state + matrixRowCount * matrixColumnCount), matrixRowCount,
                         matrixColumnCount, getLayerStateSize(architecture, layer)};
    };
    momentum = takeMatrix(rowCount, columnCount);
    variance = takeMatrix(rowCount, columnCount);
    leftCovariance = takeMatrix(rowCount, rowCount);
    leftBasis = takeMatrix(rowCount, rowCount);
    rightCovariance = takeMatrix(columnCount, columnCount);
    rightBasis = takeMatrix(columnCount, columnCount);
  }

  MatrixBatch momentum;
  MatrixBatch variance;  // in the eigenbasis
  MatrixBatch leftCovariance;
  MatrixBatch leftBasis;
  MatrixBatch rightCovariance;
  MatrixBatch rightBasis;
};

// Consecutive layers of one shape, which a GPU processes in one call.
struct LayerGroup : LayerState {
  int layerCount;
  MatrixBatch weights;
  MatrixBatch gradient;
  MatrixBatch intermediate;
  MatrixBatch rotated;
};

std::vector<LayerGroup> listLayerGroups(const NetworkArchitecture& architecture, const SoapBuffers& buffers) {
  const int parameterCount = getLayerShape(architecture, architecture.getLayerCount()).offset;
  std::vector<LayerGroup> groups;
  for (int layer = 0; layer < architecture.getLayerCount(); ++layer) {
    const LayerShape shape = getLayerShape(architecture, layer);
    const auto selectLayer = [&](float* array) {
      return MatrixBatch{array + shape.offset, shape.outputCount, shape.inputCount + 1,
                         shape.getParameterCount()};
    };
    if (layer > 0 && groups.back().weights.rowCount == shape.outputCount &&
        groups.back().weights.columnCount == shape.inputCount + 1) {
      ++groups.back().layerCount;
    } else {
      groups.push_back({LayerState(architecture, layer, buffers.state), 1, selectLayer(buffers.parameters),
                        selectLayer(buffers.gradient), selectLayer(buffers.workspace),
                        selectLayer(buffers.workspace + parameterCount)});
    }
  }
  return groups;
}

// Replaces `basis`, and returns the squared dot products of its old vectors (rows) and its new ones
// (columns).
std::vector<float> replaceEigenbasis(const MatrixBatch& covariance, const MatrixBatch& basis) {
  const int size = basis.rowCount;
  std::vector<float> oldBasis(basis.data, basis.data + size * size);
  std::vector<float> overlaps(oldBasis.size());
  computeEigenvectors(covariance.data, size, basis.data);
  HostMatrixDevice().multiplyMatrices(
      {1, {oldBasis.data(), size, size, 0, true}, basis, {overlaps.data(), size, size, 0}});
  for (float& overlap : overlaps) overlap *= overlap;
  return overlaps;
}

}  // namespace

void SoapStep::accumulateCovariances() const {
  for (const LayerGroup& group : listLayerGroups(architecture_, buffers_)) {
    device_.multiplyMatrices(
        {group.layerCount, group.gradient, group.gradient.transpose(), group.leftCovariance, kVarianceDecay});
    device_.multiplyMatrices({group.layerCount, group.gradient.transpose(), group.gradient,
                              group.rightCovariance, kVarianceDecay});
  }
}

void SoapStep::updateParameters(float learningRate, int64_t stepNumber) const {
  const auto stepCount = static_cast<float>(stepNumber);
  const float biasCorrection =
      std::sqrt(1 - std::pow(kVarianceDecay, stepCount)) / (1 - std::pow(kMomentumDecay, stepCount));
  for (const LayerGroup& group : listLayerGroups(architecture_, buffers_)) {
    const int count = group.layerCount;
    const auto rotateMatrix = [&](const MatrixBatch& left, const MatrixBatch& matrix,
                                  const MatrixBatch& right) {
      device_.multiplyMatrices({count, left, matrix, group.intermediate});
      device_.multiplyMatrices({count, group.intermediate, right, group.rotated});
    };
    device_.updateElements(
        {count, ElementUpdate::kLinear, group.momentum, group.gradient, kMomentumDecay, 1 - kMomentumDecay});
    rotateMatrix(group.leftBasis.transpose(), group.gradient, group.rightBasis);
    device_.updateElements(
        {count, ElementUpdate::kSquare, group.variance, group.rotated, kVarianceDecay, 1 - kVarianceDecay});
    rotateMatrix(group.leftBasis.transpose(), group.momentum, group.rightBasis);
    device_.updateElements({count, ElementUpdate::kNormalize, group.rotated, group.variance});
    rotateMatrix(group.leftBasis, group.rotated, group.rightBasis.transpose());
    device_.updateElements({count, ElementUpdate::kLinear, group.weights, group.rotated,
                            1 - learningRate * kWeightDecay, -learningRate * biasCorrection});
  }
}

void updateEigenbases(const NetworkArchitecture& architecture, OptimizerState& state, int threadCount) {
  runParallelFor(architecture.getLayerCount(), threadCount, [&] {
    return [&](size_t layerIndex) {
      const LayerState layer(architecture, static_cast<int>(layerIndex), state.values.data());
      const int rowCount = layer.variance.rowCount;
      const int columnCount = layer.variance.columnCount;
      std::vector<float> left = replaceEigenbasis(layer.leftCovariance, layer.leftBasis);
      std::vector<float> right = replaceEigenbasis(layer.rightCovariance, layer.rightBasis);
      // Projects the second moments from the old eigenbases onto the new ones.
      HostMatrixDevice device;
      device.multiplyMatrices(
          {1, {left.data(), rowCount, rowCount, 0, true}, layer.variance, layer.variance});
      device.multiplyMatrices(
          {1, layer.variance, {right.data(), columnCount, columnCount, 0}, layer.variance});
    };
  });
}

void applySoapStep(Model& model, Model gradient, float learningRate, OptimizerState& state) {
  const NetworkArchitecture& architecture = model.getArchitecture();
  state.values.resize(getOptimizerStateSize(architecture));
  std::vector<float> workspace(kSoapWorkspaceFactor * model.getParameters().size());
  HostMatrixDevice device;
  const SoapStep step(
      device, architecture,
      {model.getParameters().data(), gradient.getParameters().data(), state.values.data(), workspace.data()});
  step.accumulateCovariances();
  if (state.stepCount % kBasisUpdateInterval == 0) updateEigenbases(architecture, state, 1);
  step.updateParameters(learningRate, ++state.stepCount);
}

size_t getOptimizerStateSize(const NetworkArchitecture& architecture) {
  return getLayerStateOffset(architecture, architecture.getLayerCount());
}

LayerCovariances getCovariances(const NetworkArchitecture& architecture, int layer,
                                const OptimizerState& state) {
  if (state.stepCount == 0) {
    const size_t inputCount = architecture.getInputCount(layer) + 1;
    const size_t outputCount = architecture.getOutputCount(layer);
    return {std::vector<float>(inputCount * inputCount), std::vector<float>(outputCount * outputCount)};
  }
  // LayerState requires a mutable pointer, but is only read here.
  const LayerState layerState(architecture, layer, const_cast<float*>(state.values.data()));
  const auto copyMatrix = [](const MatrixBatch& matrix) {
    return std::vector(matrix.data, matrix.data + matrix.rowCount * matrix.columnCount);
  };
  return {copyMatrix(layerState.rightCovariance), copyMatrix(layerState.leftCovariance)};
}

}  // namespace turf
