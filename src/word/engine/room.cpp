#include "word/engine/room.hpp"

#include <algorithm>
#include <new>

#include "word/engine/arithmetic.hpp"

namespace quintet::word {

void require_room(std::size_t numbers, std::size_t bits) {
  constexpr std::size_t kSpare = std::size_t{1} << 20;
  constexpr std::size_t kBytesAroundANumber = 48;
  // Each trial allocation asks for more than is needed, so that small requests can share one.
  thread_local std::size_t known_free = 0;
  const std::size_t bytes = numbers * (bits / 8 + kBytesAroundANumber);
  if (bytes <= known_free) {
    known_free -= bytes;
    return;
  }
  known_free = 0;
  void* volatile trial = ::operator new(bytes + kSpare + kSpare / 2);
  ::operator delete(trial);
  known_free = kSpare / 2;
}

std::size_t widest_bits(std::span<const Number> numbers) {
  std::size_t bits = 0;
  for (const Number& number : numbers) bits = std::max(bits, bit_count(number));
  return bits;
}

}  // namespace quintet::word
