#include "heap_meter.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

constinit std::atomic<bool> metering = false;
constinit std::atomic<std::int64_t> held_bytes = 0;
constinit std::atomic<std::int64_t> most_bytes = 0;

void meter(void* block, std::int64_t sign) {
  if (!metering) return;
  const std::int64_t now = held_bytes +=
      sign * static_cast<std::int64_t>(malloc_usable_size(block));
  std::int64_t most = most_bytes;
  while (now > most && !most_bytes.compare_exchange_weak(most, now)) {
  }
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  meter(block, 1);
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  meter(block, -1);
  std::free(block);
}

void operator delete(void* block, std::size_t) noexcept { operator delete(block); }

std::int64_t quintet::bench::peak_heap_bytes(const std::function<void()>& work) {
  held_bytes = 0;
  most_bytes = 0;
  metering = true;
  work();
  metering = false;
  return most_bytes;
}
