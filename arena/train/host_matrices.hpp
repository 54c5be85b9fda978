// The optimizer's linear algebra on the host.
#pragma once

#include "arena/train/soap_operations.hpp"

namespace turf {

class HostMatrixDevice : public MatrixDevice {
 public:
  // The result may be one of the operands.
  void multiplyMatrices(const MatrixProduct& product) override;
  void updateElements(const ElementUpdate& update) override;
};

// Writes the eigenvectors of a symmetric matrix to the columns of `eigenvectors`.
void computeEigenvectors(const float* matrix, int size, float* eigenvectors);

}  // namespace turf
