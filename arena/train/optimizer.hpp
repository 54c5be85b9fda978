// The SOAP optimizer: Adam in the eigenbasis of each layer's gradient covariance. For layers this small its
// cost is minor relative to backpropagation, and it is much more sample-efficient than Adam.
#pragma once

#include <cstdint>
#include <vector>

#include "arena/train/model.hpp"
#include "arena/train/soap_operations.hpp"

namespace turf {

constexpr int kBasisUpdateInterval = 16;  // in steps
constexpr size_t kSoapWorkspaceFactor = 2;

struct OptimizerState {
  int64_t stepCount = 0;
  std::vector<float> values;
};

// In the memory of one device.
struct SoapBuffers {
  float* parameters;
  float* gradient;
  float* state;      // OptimizerState::values
  float* workspace;  // kSoapWorkspaceFactor times as large as `parameters`
};

// The two parts of a step. Between them, the caller updates the eigenbases when they are due.
class SoapStep {
 public:
  SoapStep(MatrixDevice& device, const NetworkArchitecture& architecture, const SoapBuffers& buffers)
      : device_(device), architecture_(architecture), buffers_(buffers) {}

  void accumulateCovariances() const;
  // `stepNumber` starts at 1.
  void updateParameters(float learningRate, int64_t stepNumber) const;

 private:
  MatrixDevice& device_;
  NetworkArchitecture architecture_;
  SoapBuffers buffers_;
};

void updateEigenbases(const NetworkArchitecture& architecture, OptimizerState& state, int threadCount);
// A whole step on the host.
void applySoapStep(Model& model, Model gradient, float learningRate, OptimizerState& state);

size_t getOptimizerStateSize(const NetworkArchitecture& architecture);

// The running covariances of a layer's gradient: square matrices over its inputs and bias, and over its
// outputs.
struct LayerCovariances {
  std::vector<float> inputs;
  std::vector<float> outputs;
};

// They are zero before the first step.
LayerCovariances getCovariances(const NetworkArchitecture& architecture, int layer,
                                const OptimizerState& state);

}  // namespace turf
