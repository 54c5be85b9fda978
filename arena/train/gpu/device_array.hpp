// Typed device memory.
#pragma once

#include "arena/train/gpu/accelerator.hpp"

namespace turf::gpu {

template <class Element>
class DeviceArray {
 public:
  DeviceArray(Accelerator& accelerator, size_t size)
      : accelerator_(&accelerator), size_(size), memory_(accelerator.allocateBytes(size * sizeof(Element))) {}

  Element* getData() const { return static_cast<Element*>(memory_.get()); }
  size_t getSize() const { return size_; }

  void clearElements(size_t begin, size_t end) const {
    accelerator_->clearBytes(getData() + begin, (end - begin) * sizeof(Element));
  }
  void clearElements() const { clearElements(0, size_); }

  void uploadElements(std::span<const Element> elements) const {
    accelerator_->uploadBytes(getData(), elements.data(), elements.size_bytes());
  }

  std::vector<Element> downloadElements() const {
    std::vector<Element> elements(size_);
    accelerator_->downloadBytes(elements.data(), getData(), size_ * sizeof(Element));
    return elements;
  }

 private:
  Accelerator* accelerator_;
  size_t size_;
  std::shared_ptr<void> memory_;
};

// Owns the memory of a Batch.
class BatchStorage {
 public:
  BatchStorage(Accelerator& accelerator, int capacity, size_t rowCapacity)
      : headers_(accelerator, capacity),
        tiles_(accelerator, rowCapacity),
        features_(accelerator, (rowCapacity + kRowChunkSize) * kFeatureStride),
        outputs_(accelerator, rowCapacity * kOutputCount),
        counters_(accelerator, 1),
        queues_(accelerator, size_t{kQueueCount} * kSizeClassCount * capacity) {}

  // Discards the observations.
  Batch resetBatch() const {
    counters_.clearElements();
    return {static_cast<int>(headers_.getSize()),
            headers_.getData(),
            tiles_.getData(),
            features_.getData(),
            outputs_.getData(),
            counters_.getData(),
            queues_.getData()};
  }

 private:
  DeviceArray<ObservationHeader> headers_;
  DeviceArray<Tile> tiles_;
  DeviceArray<Half> features_;
  DeviceArray<Half> outputs_;
  DeviceArray<BatchCounters> counters_;
  DeviceArray<int> queues_;
};

}  // namespace turf::gpu
