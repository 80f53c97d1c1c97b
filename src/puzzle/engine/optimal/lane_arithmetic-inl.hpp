// Arithmetic on a vector of search nodes' fields: packing lanes, and moving and ranking orders.
// Highway includes this once for each instruction set, so its guard is a toggle.
#if defined(QUINTET_PUZZLE_LANE_ARITHMETIC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef QUINTET_PUZZLE_LANE_ARITHMETIC_INL
#undef QUINTET_PUZZLE_LANE_ARITHMETIC_INL
#else
#define QUINTET_PUZZLE_LANE_ARITHMETIC_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "puzzle/engine/tables/tile_order.hpp"

HWY_BEFORE_NAMESPACE();
namespace quintet::puzzle::HWY_NAMESPACE {
#if QUINTET_HAS_VECTORS

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<std::uint32_t>;
using Vector = hn::Vec<Tag>;
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag());
inline constexpr std::uint32_t kNibbleOnes = 0x11111111;

HWY_INLINE Vector all(std::uint32_t value) { return hn::Set(Tag(), value); }
HWY_INLINE Vector load(const std::uint32_t* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Vector lanes, std::uint32_t* to) { hn::StoreU(lanes, Tag(), to); }

template <int kShift>
HWY_INLINE Vector field(Vector lanes, std::uint32_t mask) {
  return hn::ShiftRight<kShift>(lanes) & all(mask);
}

/// The numbers of the chosen lanes, packed into the lowest.
HWY_INLINE Vector numbers_of(hn::Mask<Tag> chosen) {
#if HWY_TARGET == HWY_AVX2
  // With GCC, Highway 1.0's Compress copies its table to the stack on every call.
  static constexpr auto kNibblesByMask = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t mask = 1; mask < table.size(); ++mask) {
      table[mask] = table[mask & (mask - 1)] << 4 | std::countr_zero(mask);
    }
    return table;
  }();
  std::array<std::uint8_t, 8> mask;
  hn::StoreMaskBits(Tag(), chosen, mask.data());
  return (all(kNibblesByMask[mask[0]]) >> hn::ShiftLeft<2>(hn::Iota(Tag(), 0))) & all(7);
#elif HWY_TARGET == HWY_AVX3
  return hn::Compress(hn::Iota(Tag(), 0), chosen);
#else
  static constexpr auto kNumbersByMask = [] {
    std::array<std::array<std::uint32_t, kLanes>, 1 << kLanes> table{};
    for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
      for (std::uint32_t rest = mask, lane = 0; rest != 0; rest &= rest - 1) {
        table[mask][lane++] = std::countr_zero(rest);
      }
    }
    return table;
  }();
  std::array<std::uint8_t, 8> mask;
  hn::StoreMaskBits(Tag(), chosen, mask.data());
  return load(kNumbersByMask[mask[0]].data());
#endif
}

/// As `reordered`, for the tile that goes from `place` to `new_place`.
HWY_INLINE Vector reorder(Vector order, Vector place, Vector new_place) {
  const Vector ones = all(kNibbleOnes);
  const Vector jump = new_place - place - hn::ShiftRight<31>(new_place - place);
  const Vector after_old = order + (all(7) - place) * ones;
  const Vector later = field<3>(after_old, kNibbleOnes);
  const Vector moved = field<3>(after_old + ones, kNibbleOnes) ^ later;
  return order - later + field<3>(after_old - jump * ones, kNibbleOnes) + moved * jump;
}

/// A 1 in the nibble of each tile that stands before the tile `kGap` below it in the same half.
template <int kGap>
HWY_INLINE Vector inversions(Vector order) {
  constexpr std::uint32_t kInHalf = ((0x1111U << (4 * kGap)) & 0xffff) * 0x10001;
  return field<3>((hn::ShiftLeft<4 * kGap>(order) | all(8 * kNibbleOnes)) - order, kInHalf);
}

/// As OrderIndex's `word_of` and `bit_of`.
HWY_INLINE void rank_order(Vector order, Vector& word, Vector& bit) {
  const Vector one = inversions<1>(order);
  const Vector two = inversions<2>(order);
  const Vector three = inversions<3>(order);
  const Vector low = one + two + three;
  bit = field<4>(low, 1) + field<7>(low, 6) + field<12>(low, 3) * all(6);
  const Vector high = all(kHomeOrder >> 16) + hn::ShiftRight<20>(one) + hn::ShiftRight<24>(two) +
                      hn::ShiftRight<28>(three) - hn::ShiftRight<16>(order);
  word = field<0>(high, 7) + field<4>(high, 7) * all(5) + field<8>(high, 7) * all(30) +
         field<12>(high, 7) * all(210);
}

#endif
}  // namespace quintet::puzzle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
