#include "arena/train/host_matrices.hpp"

#include <Eigen/Core>
#include <Eigen/Eigenvalues>

namespace turf {
namespace {

Eigen::Map<Eigen::MatrixXf> mapMatrix(const MatrixBatch& batch, int index) {
  return {&batch.at(index, 0), batch.rowCount, batch.columnCount};
}

// Copying avoids an instantiation of Eigen's product for each combination of transposes.
Eigen::MatrixXf copyOperand(const MatrixBatch& batch, int index) {
  if (batch.isTransposed) return mapMatrix(batch, index).transpose();
  return mapMatrix(batch, index);
}

}  // namespace

void HostMatrixDevice::multiplyMatrices(const MatrixProduct& product) {
  for (int index = 0; index < product.matrixCount; ++index) {
    const Eigen::MatrixXf matrix = copyOperand(product.left, index) * copyOperand(product.right, index);
    mapMatrix(product.result, index) = product.resultDecay * mapMatrix(product.result, index) + matrix;
  }
}

void HostMatrixDevice::updateElements(const ElementUpdate& update) {
  for (int matrix = 0; matrix < update.matrixCount; ++matrix) {
    for (int element = 0; element < update.getElementCount(); ++element)
      update.updateElement(matrix, element);
  }
}

void computeEigenvectors(const float* matrix, int size, float* eigenvectors) {
  const Eigen::MatrixXf symmetric = Eigen::Map<const Eigen::MatrixXf>(matrix, size, size);
  Eigen::Map<Eigen::MatrixXf>(eigenvectors, size, size) =
      Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf>(symmetric).eigenvectors();
}

}  // namespace turf
