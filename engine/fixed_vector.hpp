// A fixed-capacity vector with inline storage. Copying it copies only the first size() items.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>

namespace turf {

template <class Item, int Capacity>
class FixedVector {
 public:
  // User-provided, so that `FixedVector{}` does not zero-initialize all Capacity items.
  FixedVector() {}  // NOLINT(modernize-use-equals-default)
  FixedVector(const FixedVector& other) { *this = other; }
  FixedVector& operator=(const FixedVector& other) {
    if (this != &other) std::copy(other.begin(), other.end(), begin());
    size_ = other.size_;
    return *this;
  }

  void push(const Item& item) {
    assert(size_ < Capacity);
    items_[size_++] = item;
  }
  Item pop() { return items_[--size_]; }
  void clear() { size_ = 0; }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool isFull() const { return size_ == Capacity; }
  Item& operator[](int index) { return items_[index]; }
  const Item& operator[](int index) const { return items_[index]; }
  Item* begin() { return items_.data(); }
  Item* end() { return items_.data() + size_; }
  const Item* begin() const { return items_.data(); }
  const Item* end() const { return items_.data() + size_; }

 private:
  int size_ = 0;
  std::array<Item, Capacity> items_;
};

}  // namespace turf
