#include "arena/train/backpropagator.hpp"

#include <dnnl.h>

#include <algorithm>
#include <memory>

#include "arena/train/aggregation.hpp"

// By default oneDNN parallelizes each small GEMM over all cores, which other positions already occupy.
extern "C" void omp_set_num_threads(int threadCount);

namespace turf {
namespace {

constexpr size_t kCacheLineSize = 64;

// Partitions the workspace into contiguous activation buffers sized for one position.
class ActivationBuffers {
 public:
  ActivationBuffers(std::vector<float>& workspace, const NetworkArchitecture& architecture, int tileCount)
      : trunkSize_((tileCount + 1) * architecture.trunkChannels),
        hiddenSize_((tileCount + 1) * architecture.hiddenChannels),
        blockSize_(trunkSize_ + 2 * hiddenSize_) {
    const size_t featureCount = static_cast<size_t>(tileCount) * kFeatureCount;
    const size_t requiredSize = featureCount + (architecture.blockCount + 2) * blockSize_;
    workspace.resize(std::max(workspace.size(), requiredSize + kCacheLineSize));
    void* start = workspace.data();
    size_t byteCount = workspace.size() * sizeof(float);
    features_ =
        static_cast<float*>(std::align(kCacheLineSize, requiredSize * sizeof(float), start, byteCount));
    blocks_ = features_ + featureCount;
  }

  float* getFeatures() const { return features_; }
  // Block index blockCount holds the final trunk, and blockCount + 1 holds the gradient buffers.
  float* getTrunk(int block) const { return blocks_ + block * blockSize_; }
  float* getHidden(int block) const { return getTrunk(block) + trunkSize_; }
  float* getAggregated(int block) const { return getHidden(block) + hiddenSize_; }

 private:
  size_t trunkSize_;
  size_t hiddenSize_;
  size_t blockSize_;
  float* features_;
  float* blocks_;
};

// Computes out += in * matrix if `shouldAccumulate`, and otherwise out = in * matrix.
void runGemm(const float* in, const float* matrix, float* out, int rowCount, int innerSize, int columnCount,
             bool shouldAccumulate) {
  dnnl_sgemm('N', 'N', rowCount, columnCount, innerSize, 1, in, innerSize, matrix, columnCount,
             shouldAccumulate ? 1 : 0, out, columnCount);
}

bool isExpansionLayer(int layer) { return layer % 2 == 1; }

}  // namespace

Backpropagator::Backpropagator(const Model& model) : model_(model), transposed_(model.getArchitecture()) {
  omp_set_num_threads(1);
  const NetworkArchitecture& architecture = model.getArchitecture();
  for (int layer = 1; layer < architecture.getLayerCount(); ++layer) {
    const int inputCount = architecture.getInputCount(layer);
    const int outputCount = architecture.getOutputCount(layer);
    const float* source = model.getWeights(layer);
    float* destination = transposed_.getWeights(layer);
    for (int input = 0; input < inputCount; ++input) {
      for (int output = 0; output < outputCount; ++output)
        destination[output * inputCount + input] = *source++;
    }
  }
}

void Backpropagator::multiplyByWeights(int layer, const float* in, float* out, int tileCount) const {
  const NetworkArchitecture& architecture = model_.getArchitecture();
  runGemm(in, model_.getWeights(layer), out, tileCount, architecture.getInputCount(layer),
          architecture.getOutputCount(layer), false);
}

const std::vector<float>& Backpropagator::runForward(const Observation& observation) {
  const NetworkArchitecture& architecture = model_.getArchitecture();
  const int tileCount = observation.getTileCount();
  const ActivationBuffers buffers(workspace_, architecture, tileCount);
  std::ranges::transform(observation.features, buffers.getFeatures(),
                         [](int16_t feature) { return static_cast<float>(feature) / kActivationScale; });

  multiplyByWeights(0, buffers.getFeatures(), buffers.getTrunk(0), tileCount);
  addBiases(model_.getBiases(0), nullptr, buffers.getTrunk(0), tileCount, architecture.trunkChannels);
  for (int block = 0; block < architecture.blockCount; ++block) {
    multiplyByWeights(2 * block + 1, buffers.getTrunk(block), buffers.getHidden(block), tileCount);
    applyBiasRelu(model_.getBiases(2 * block + 1), buffers.getHidden(block), tileCount,
                  architecture.hiddenChannels);
    aggregateForward(observation, block, architecture.hiddenChannels, buffers.getHidden(block),
                     buffers.getAggregated(block));
    multiplyByWeights(2 * block + 2, buffers.getAggregated(block), buffers.getTrunk(block + 1), tileCount);
    addBiases(model_.getBiases(2 * block + 2), buffers.getTrunk(block), buffers.getTrunk(block + 1),
              tileCount, architecture.trunkChannels);
  }
  outputs_.resize(static_cast<size_t>(tileCount) * kOutputCount);
  multiplyByWeights(architecture.getLayerCount() - 1, buffers.getTrunk(architecture.blockCount),
                    outputs_.data(), tileCount);
  addBiases(model_.getBiases(architecture.getLayerCount() - 1), nullptr, outputs_.data(), tileCount,
            kOutputCount);
  return outputs_;
}

void Backpropagator::backpropagateLayer(int layer, const float* in, const float* outputGradients,
                                        float* inputGradients, int tileCount, Model& gradient) const {
  const NetworkArchitecture& architecture = model_.getArchitecture();
  const int inputCount = architecture.getInputCount(layer);
  const int outputCount = architecture.getOutputCount(layer);
  dnnl_sgemm('T', 'N', inputCount, outputCount, tileCount, 1, in, inputCount, outputGradients, outputCount, 1,
             gradient.getWeights(layer), outputCount);
  accumulateColumnSums(outputGradients, gradient.getBiases(layer), tileCount, outputCount);
  // The trunk gradient passes through each residual connection, so each block accumulates into it.
  const bool shouldAccumulate = isExpansionLayer(layer) && layer + 1 < architecture.getLayerCount();
  if (layer > 0)
    runGemm(outputGradients, transposed_.getWeights(layer), inputGradients, tileCount, outputCount,
            inputCount, shouldAccumulate);
}

void Backpropagator::runBackward(const Observation& observation, const std::vector<float>& outputGradients,
                                 Model& gradient) {
  const NetworkArchitecture& architecture = model_.getArchitecture();
  const int tileCount = observation.getTileCount();
  const ActivationBuffers buffers(workspace_, architecture, tileCount);
  float* const trunkGradients = buffers.getTrunk(architecture.blockCount + 1);
  float* const hiddenGradients = buffers.getHidden(architecture.blockCount + 1);
  float* const aggregatedGradients = buffers.getAggregated(architecture.blockCount + 1);

  backpropagateLayer(architecture.getLayerCount() - 1, buffers.getTrunk(architecture.blockCount),
                     outputGradients.data(), trunkGradients, tileCount, gradient);
  for (int block = architecture.blockCount - 1; block >= 0; --block) {
    backpropagateLayer(2 * block + 2, buffers.getAggregated(block), trunkGradients, aggregatedGradients,
                       tileCount, gradient);
    aggregateBackward(observation, block, architecture.hiddenChannels,
                      {buffers.getHidden(block), buffers.getAggregated(block)}, aggregatedGradients,
                      hiddenGradients);
    backpropagateLayer(2 * block + 1, buffers.getTrunk(block), hiddenGradients, trunkGradients, tileCount,
                       gradient);
  }
  backpropagateLayer(0, buffers.getFeatures(), trunkGradients, nullptr, tileCount, gradient);
}

}  // namespace turf
