#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <span>

namespace quintet::puzzle {

/// A zeroed array, on huge pages where the system has them: with small pages, every random look-up
/// in a large table would miss the TLB as well as the cache.
template <class Value>
class HugeArray {
 public:
  /// Throws: std::bad_alloc.
  explicit HugeArray(std::size_t size) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    const std::size_t bytes = size * sizeof(Value);
    std::size_t room = bytes + 2 * kHugePage;
    void* start = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    mapping_ = Mapping(start, Unmap{room});
    std::align(kHugePage, bytes, start, room);
#ifdef MADV_HUGEPAGE
    if (bytes >= kHugePage / 2) madvise(start, room, MADV_HUGEPAGE);
#endif
    values_ = {static_cast<Value*>(start), size};
  }

  [[nodiscard]] std::span<Value> span() { return values_; }
  [[nodiscard]] std::span<const Value> span() const { return values_; }
  [[nodiscard]] Value* data() { return values_.data(); }
  [[nodiscard]] const Value* data() const { return values_.data(); }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(void* start) const { munmap(start, bytes); }
  };
  using Mapping = std::unique_ptr<void, Unmap>;

  Mapping mapping_{nullptr, Unmap{0}};
  std::span<Value> values_;
};

}  // namespace quintet::puzzle
