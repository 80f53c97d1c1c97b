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

#include "lane/alphabet.hpp"

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
HWY_BEFORE_NAMESPACE();
namespace quintet::lane::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::ScalableTag<std::int8_t>;
using Vector = hn::Vec<Bytes>;

/// A table of 16 entries, which a byte's low four bits index.
using Nibbles = std::array<std::int8_t, 16>;

/// Each byte's entry, or 0 for a byte past ASCII. Only x86 takes whole bytes as indices this way.
HWY_INLINE Vector look_up(const Nibbles& table, Vector bytes) {
  return hn::TableLookupBytesOr0(hn::LoadDup128(Bytes(), table.data()), bytes);
}

/// The table that holds `entry(byte)` for each of `bytes`, whose low four bits must differ.
template <class Entry>
constexpr Nibbles nibble_table(std::string_view bytes, std::int8_t otherwise, Entry entry) {
  Nibbles table{};
  table.fill(otherwise);
  for (const char byte : bytes) table[byte & 15] = static_cast<std::int8_t>(entry(byte));
  return table;
}

/// Zero exactly where a byte is a letter.
HWY_INLINE Vector strays_in(Vector bytes) {
  static constexpr Nibbles kSpelling = nibble_table("LRX_.", -1, [](char byte) { return byte; });
  static constexpr Nibbles kCaseBit = nibble_table("LRX", 0, [](char) { return 'a' - 'A'; });
  return hn::AndNot(look_up(kCaseBit, bytes), hn::Xor(look_up(kSpelling, bytes), bytes));
}

/// `meaning_of` each byte that is a letter.
HWY_INLINE Vector meanings_of(Vector letters) {
  static constexpr Nibbles kMeaning = nibble_table("LR", 0, meaning_of);
  return look_up(kMeaning, letters);
}

}  // namespace quintet::lane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
