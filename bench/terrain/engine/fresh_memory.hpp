#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace quintet::bench {

/// An array whose pages have never been touched, as a user's new output array is. It bypasses
/// `malloc`, which would hand back the pages of the round before.
template <class Value>
class FreshArray {
 public:
  explicit FreshArray(std::size_t size)
      : bytes_(size * sizeof(Value)),
        start_(mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (start_ == MAP_FAILED) throw std::bad_alloc();
  }
  ~FreshArray() { munmap(start_, bytes_); }
  FreshArray(const FreshArray&) = delete;
  FreshArray& operator=(const FreshArray&) = delete;

  [[nodiscard]] Value* data() const { return static_cast<Value*>(start_); }

 private:
  std::size_t bytes_;
  void* start_;
};

}  // namespace quintet::bench
