#pragma once

#include <cstddef>
#include <memory>

namespace quintet::terrain {

/// Room for plain values that is reused, and never cleared: pages that are not written cost
/// nothing.
template <class Value>
class Scratch {
 public:
  /// Makes room for `size` values. What it held is lost.
  Value* claim(std::size_t size) {
    if (size > capacity_) {
      values_.reset();
      values_ = std::make_unique_for_overwrite<Value[]>(size);
      capacity_ = size;
    }
    return values_.get();
  }

  [[nodiscard]] Value* data() const { return values_.get(); }
  Value& operator[](std::size_t index) const { return values_[index]; }

 private:
  std::unique_ptr<Value[]> values_;
  std::size_t capacity_ = 0;
};

}  // namespace quintet::terrain
