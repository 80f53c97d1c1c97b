// The alphabet, a vector at a time. Highway includes this once for each instruction set.
#if defined(QUINTET_LANE_ALPHABET_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef QUINTET_LANE_ALPHABET_INL
#undef QUINTET_LANE_ALPHABET_INL
#else
#define QUINTET_LANE_ALPHABET_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "lane/engine/alphabet.hpp"

#if QUINTET_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace quintet::lane::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::ScalableTag<std::int8_t>;
using Vector = hn::Vec<Bytes>;

inline constexpr std::size_t kWidth = hn::MaxLanes(Bytes());

/// A constant vector. Loops keep these in registers, which gcc does not do for a broadcast.
using Table = std::array<std::int8_t, kWidth>;

/// The table that holds `entry(index)` at each index.
template <class Entry>
constexpr Table make_table(Entry entry) {
  Table table{};
  for (std::size_t index = 0; index < kWidth; ++index) {
    table[index] = static_cast<std::int8_t>(entry(static_cast<int>(index)));
  }
  return table;
}

/// The table in which `look_up` finds `entry(byte)` for each of `bytes`, and else `otherwise`.
template <class Entry>
constexpr Table table_of_bytes(std::string_view bytes, int otherwise, Entry entry) {
  return make_table([&](int index) -> int {
    for (const char byte : bytes) {
      if (byte % 16 == index % 16) return entry(byte);
    }
    return otherwise;
  });
}

HWY_INLINE Vector load(const Table& table) { return hn::LoadU(Bytes(), table.data()); }

/// The entry for each byte's low four bits, or 0 for a byte past ASCII.
HWY_INLINE Vector look_up(const Table& table, Vector bytes) {
#if !HWY_ARCH_X86
  // The shuffle of x86 ignores the three bits in between by itself.
  bytes = hn::And(bytes, hn::Set(Bytes(), -128 | 15));
#endif
  return hn::TableLookupBytesOr0(load(table), bytes);
}

/// `meaning_of` each letter, times `kScale`. Any other byte keeps some of its high four bits.
template <int kScale>
HWY_INLINE Vector meanings_of(Vector bytes) {
  static constexpr Table kCaseBit = table_of_bytes("lrx", 0, [](char) { return 'a' - 'A'; });
  static constexpr Table kKey = table_of_bytes(
      "lrx_.", -128, [](char letter) { return letter ^ meaning_of(letter) * kScale; });
  return hn::Xor(hn::Or(bytes, look_up(kCaseBit, bytes)), look_up(kKey, bytes));
}

HWY_INLINE hn::Mask<Bytes> are_letters(Vector meanings) {
  return hn::Eq(hn::And(meanings, hn::Set(Bytes(), -16)), hn::Zero(Bytes()));
}

}  // namespace quintet::lane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
