#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace quintet::terrain {

/// Asks the system to back an array that is about to be written with huge pages. Faulting in a new
/// array 4 KiB at a time takes a third of a fill. It is only advice, so a refusal is ignored.
inline void prefer_huge_pages([[maybe_unused]] void* array, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(array) % kHugePage;
  if (bytes < skipped + kHugePage) return;
  madvise(static_cast<std::byte*>(array) + skipped, (bytes - skipped) / kHugePage * kHugePage,
          MADV_HUGEPAGE);
#endif
}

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
