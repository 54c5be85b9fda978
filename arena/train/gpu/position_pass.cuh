// What the network's forward and backward passes share. A thread block holds one observation's activations in
// shared memory, and each of its warps computes one group of kLaneCount channels on the tensor cores.
#pragma once

#include "arena/train/gpu/batch.hpp"
#include "arena/train/gpu/half_vector.cuh"

namespace turf::gpu {

// An mma instruction multiplies a square of this size by half as many columns.
constexpr int kFragmentSize = 16;
constexpr int kHalfFragmentSize = kFragmentSize / 2;
constexpr int kLanesPerFragmentRow = 4;
constexpr int kFragmentRegisterCount = 4;

// `width` is the kernel's channel count, to which a narrower network is padded with zeros.
constexpr int getFragmentStepCount(int width) { return std::max(width, int{kFeatureCount}) / kFragmentSize; }
// A row has a constant 1 after its channels, for the bias. The padding also avoids bank conflicts.
constexpr int getActivationStride(int width) { return width + HalfVector::kSize; }

struct PackedNetwork {
  const uint4* weights;  // indexed [layer][channel group][step][lane], as mma reads them
  const uint4* transposedWeights;
  const float* biases;  // [layer][channel]
  int blockCount;
};

// What the backward pass and the weight gradients need. Each is indexed [layer or block][row][channel].
struct SavedActivations {
  Half* inputs;     // of each layer but the first, with the bias's 1
  Half* hidden;     // before the aggregation
  Half* gradients;  // of each layer's outputs
  int64_t rowCount;
};

template <int kWidth, int kSizeClass>
class PositionPass {
 public:
  static constexpr int kThreadCount = kWidth / kLaneCount * kWarpSize;
  static constexpr int kStride = getActivationStride(kWidth);
  // The index of a row of zeros after the last row of hidden_, which stands for missing neighbors.
  static constexpr int kZeroRow = getSizeClassCapacity(kSizeClass);
  static constexpr int kSharedByteCount =
      (2 * kZeroRow + 1) * kStride * sizeof(Half) + kZeroRow * sizeof(short4);

  TURF_DEVICE PositionPass(const PackedNetwork& network, const SavedActivations& saved, Half* shared)
      : network_(network),
        saved_(saved),
        trunk_(shared),
        hidden_(shared + kZeroRow * kStride),
        neighbors_(reinterpret_cast<short4*>(hidden_ + (kZeroRow + 1) * kStride)) {
    for (int i = threadIdx.x; i < (2 * kZeroRow + 1) * kStride; i += kThreadCount)
      shared[i] = __float2half(i % kStride == kWidth);
  }

  TURF_DEVICE void loadObservation(const Batch& batch, int index) {
    __syncthreads();
    rowCount_ = batch.headers[index].tileCount;
    firstRow_ = batch.headers[index].firstRow;
    for (int i = threadIdx.x; i < kDirectionCount * rowCount_; i += kThreadCount) {
      const int neighbor = batch.tiles[firstRow_ + i / kDirectionCount].neighbors[i % kDirectionCount];
      reinterpret_cast<int16_t*>(neighbors_)[i] = neighbor == rowCount_ ? kZeroRow : neighbor;
    }
  }

 protected:
  static constexpr int kStepCount = kWidth / kFragmentSize;
  // One more than kMaxActivation, in the bot's fixed point.
  static constexpr float kActivationLimit = 32;

  // Loads the square at (`row`, `step`) from shared memory, or from the features.
  template <bool kIsFeatures>
  TURF_DEVICE void loadFragment(const Half* input, int row, int step,
                                uint32_t (&registers)[kFragmentRegisterCount]) const {
    const int lane = getLane();
    if constexpr (kIsFeatures) {
      TURF_UNROLL
      for (int i = 0; i < kFragmentRegisterCount; ++i) {
        const int inputRow =
            min(row + lane / kLanesPerFragmentRow + i % 2 * kHalfFragmentSize, rowCount_ - 1);
        const int column = step * kFragmentSize + i / 2 * kHalfFragmentSize + lane % kLanesPerFragmentRow * 2;
        registers[i] = __ldg(reinterpret_cast<const uint32_t*>(input + inputRow * kFeatureStride + column));
      }
    } else {
      const uint32_t address =
          __cvta_generic_to_shared(input + (row + lane % kFragmentSize) * kStride + step * kFragmentSize +
                                   lane / kFragmentSize * kHalfFragmentSize);
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(registers[0]), "=r"(registers[1]), "=r"(registers[2]), "=r"(registers[3])
                   : "r"(address)
                   : "memory");
    }
  }

  // Calls storePair(row, column, two results) for this warp's channels.
  template <int kSteps, bool kIsFeatures, bool kIsTransposed, class Function>
  TURF_DEVICE void multiplyByLayer(const Half* input, int layer, Function storePair) const {
    const int lane = getLane();
    const int column = group_ * kLaneCount + lane % kLanesPerFragmentRow * 2;
    const uint4* const layerWeights =
        (kIsTransposed ? network_.transposedWeights : network_.weights) +
        (layer * kStepCount + group_) * getFragmentStepCount(kWidth) * kWarpSize;
    uint4 weights[kSteps];
    TURF_UNROLL
    for (int step = 0; step < kSteps; ++step) weights[step] = __ldg(layerWeights + step * kWarpSize + lane);
    float2 biases[2] = {};
    TURF_UNROLL
    for (int half = 0; half < 2 && !kIsTransposed; ++half)
      biases[half] = __ldg(reinterpret_cast<const float2*>(network_.biases + layer * kWidth + column +
                                                           half * kHalfFragmentSize));
#pragma unroll 2
    for (int row = 0; row < rowCount_; row += kFragmentSize) {
      float sums[2][kFragmentRegisterCount] = {{biases[0].x, biases[0].y, biases[0].x, biases[0].y},
                                               {biases[1].x, biases[1].y, biases[1].x, biases[1].y}};
      TURF_UNROLL
      for (int step = 0; step < kSteps; ++step) {
        uint32_t in[kFragmentRegisterCount];
        loadFragment<kIsFeatures>(input, row, step, in);
        TURF_UNROLL
        for (int half = 0; half < 2; ++half) {
          asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
              "{%0,%1,%2,%3};"
              : "+f"(sums[half][0]), "+f"(sums[half][1]), "+f"(sums[half][2]), "+f"(sums[half][3])
              : "r"(in[0]), "r"(in[1]), "r"(in[2]), "r"(in[3]),
                "r"(half == 0 ? weights[step].x : weights[step].z),
                "r"(half == 0 ? weights[step].y : weights[step].w));
        }
      }
      TURF_UNROLL
      for (int i = 0; i < kFragmentRegisterCount; ++i) {
        const int outputRow = row + lane / kLanesPerFragmentRow + i % 2 * kHalfFragmentSize;
        if (outputRow < rowCount_) {
          storePair(outputRow, column + i / 2 * kHalfFragmentSize,
                    __floats2half2_rn(sums[i / 2][i % 2 * 2], sums[i / 2][i % 2 * 2 + 1]));
        }
      }
    }
    __syncwarp();
  }

  TURF_DEVICE static __half2& getPair(Half* buffer, int row, int column) {
    return *reinterpret_cast<__half2*>(buffer + row * kStride + column);
  }

  // In the functions below, each half of a warp has half of the group's channels, and each of its lanes has
  // every kFragmentSize-th row.
  TURF_DEVICE HalfVector loadHidden(int row) const {
    return loadHalfVector(hidden_ + row * kStride + channel_);
  }

  template <class Function>
  TURF_DEVICE void forEachRow(Function function) const {
    for (int row = getLane() % kFragmentSize; row < rowCount_; row += kFragmentSize) function(row);
  }

  // computeRow(row) may read only that row of hidden_.
  template <class Function>
  TURF_DEVICE void updateHidden(Function computeRow) const {
    forEachRow([&](int row) { storeHalfVector(hidden_ + row * kStride + channel_, computeRow(row)); });
    __syncwarp();
  }

  // computeRow(row) may read any row of hidden_.
  template <class Function>
  TURF_DEVICE void gatherHidden(Function computeRow) const {
    HalfVector results[kZeroRow / kFragmentSize];
    TURF_UNROLL
    for (int i = 0; i < kZeroRow / kFragmentSize; ++i) {
      if (const int row = i * kFragmentSize + getLane() % kFragmentSize; row < rowCount_)
        results[i] = computeRow(row);
    }
    __syncwarp();
    TURF_UNROLL
    for (int i = 0; i < kZeroRow / kFragmentSize; ++i) {
      if (const int row = i * kFragmentSize + getLane() % kFragmentSize; row < rowCount_)
        storeHalfVector(hidden_ + row * kStride + channel_, results[i]);
    }
    __syncwarp();
  }

  template <class Function>
  TURF_DEVICE HalfVector sumNeighbors(int row, Function getRowValue) const {
    const short4 rows = neighbors_[row];
    return (getRowValue(rows.x) + getRowValue(rows.y)) + (getRowValue(rows.z) + getRowValue(rows.w));
  }

  template <class Function>
  TURF_DEVICE HalfVector sumRows(float scale, Function getRowValue) const {
    float2 sums[HalfVector::kPairCount] = {};
    forEachRow([&](int row) {
      const HalfVector value = getRowValue(row);
      TURF_UNROLL
      for (int i = 0; i < HalfVector::kPairCount; ++i) {
        sums[i].x += __low2float(value.pairs[i]);
        sums[i].y += __high2float(value.pairs[i]);
      }
    });
    HalfVector result;
    TURF_UNROLL
    for (int i = 0; i < HalfVector::kPairCount; ++i) {
      TURF_UNROLL
      for (int mask = kHalfFragmentSize; mask > 0; mask /= 2) {
        sums[i].x += __shfl_xor_sync(kAllLanes, sums[i].x, mask);
        sums[i].y += __shfl_xor_sync(kAllLanes, sums[i].y, mask);
      }
      result.pairs[i] = __floats2half2_rn(sums[i].x * scale, sums[i].y * scale);
    }
    return result;
  }

  template <int kColumnCount>
  TURF_DEVICE Half* getSavedRows(Half* saved, int index) const {
    return saved + (index * saved_.rowCount + firstRow_) * kColumnCount;
  }

  // The whole block copies `buffer` to element `index` of a SavedActivations member.
  template <int kColumnCount>
  TURF_DEVICE void saveRows(const Half* buffer, Half* saved, int index) const {
    constexpr int kVectorsPerRow = kColumnCount / HalfVector::kSize;
    Half* const target = getSavedRows<kColumnCount>(saved, index);
    for (int i = threadIdx.x; i < rowCount_ * kVectorsPerRow; i += kThreadCount) {
      storeHalfVector(target + i * HalfVector::kSize, loadHalfVector(buffer + i / kVectorsPerRow * kStride +
                                                                     i % kVectorsPerRow * HalfVector::kSize));
    }
  }

  const PackedNetwork& network_;
  const SavedActivations& saved_;
  Half* trunk_;
  Half* hidden_;
  short4* neighbors_;
  int group_ = threadIdx.x / kWarpSize;
  int channel_ = group_ * kLaneCount + getLane() / kFragmentSize * HalfVector::kSize;
  int rowCount_ = 0;
  int64_t firstRow_ = 0;
};

}  // namespace turf::gpu
