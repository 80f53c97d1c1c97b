#include "common/core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/engine/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <array>
#include <utility>

#include "terrain/engine/kernels.hpp"
#include "terrain/engine/portable_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace quintet::terrain::HWY_NAMESPACE {
#if QUINTET_HAS_VECTORS

namespace hn = hwy::HWY_NAMESPACE;

template <class Key>
HWY_FLATTEN RowCounts encode(const Codec& codec, const std::byte* cells, std::size_t count,
                             Key* keys, std::uint8_t* has_data) {
  return portable::encode(codec, cells, count, keys, has_data);
}

template <class Key>
HWY_FLATTEN void raise(const Codec& codec, const std::byte* cells, std::size_t count,
                       const Key* levels, std::byte* raised) {
  portable::raise(codec, cells, count, levels, raised);
}

/// Compares a vector of cells with their neighbours in one direction. A lower one sets its bit in
/// `lower` and becomes the target. `stops` holds the targets that the row above has reached.
template <bool kDiagonals, std::size_t kIndex, class Tag, class Key>
HWY_INLINE void compare_neighbor(Tag tag, const Key* keys, const Key* stops, hn::Vec<Tag> places,
                                 hn::Vec<Tag>& lower, hn::Vec<Tag>& targets) {
  constexpr int kDown = kNeighborSteps[kIndex][0];
  constexpr int kRight = kNeighborSteps[kIndex][1];
  constexpr int kStep = kDown * int{kTileSide} + kRight;
  // An earlier neighbour is lower on a tie too.
  const auto bound = hn::LoadU(tag, keys) + hn::Set(tag, kStep < 0 ? 1 : 0);
  const auto is_lower = hn::LoadU(tag, keys + kDown * int{kKeyStride} + kRight) < bound;
  lower = hn::IfThenElse(is_lower, lower + hn::Set(tag, 1U << kIndex), lower);
  if constexpr (kDiagonals || kIndex % 2 == 0) {
    const auto target =
        kDown < 0 ? hn::LoadU(tag, stops + kRight) : places + hn::Set(tag, static_cast<Key>(kStep));
    targets = hn::IfThenElse(is_lower, target, targets);
  }
}

/// The last lower neighbour becomes the target, so the most preferred one is compared last.
template <bool kDiagonals, std::size_t... kRanks, class Tag, class Key>
HWY_INLINE void compare_neighbors(std::index_sequence<kRanks...> /*ranks*/, Tag tag,
                                  const Key* keys, const Key* stops, hn::Vec<Tag> places,
                                  hn::Vec<Tag>& lower, hn::Vec<Tag>& targets) {
  (compare_neighbor<kDiagonals, kPreference[7 - kRanks]>(tag, keys, stops, places, lower, targets),
   ...);
}

/// Each group of lower neighbours begins (or, without corners, ends) at one of the four sides.
template <bool kDiagonals, class Tag>
HWY_INLINE hn::Mask<Tag> has_several_groups(Tag tag, hn::Vec<Tag> lower) {
  const auto corner = hn::ShiftRight<1>(lower);
  const auto next_side = hn::ShiftRight<2>(lower) | hn::ShiftLeft<6>(lower);
  const auto ends = hn::Set(tag, 0x55) & (kDiagonals ? hn::AndNot(lower, corner | next_side)
                                                     : hn::AndNot(corner & next_side, lower));
  return (ends & (ends - hn::Set(tag, 1))) != hn::Zero(tag);
}

/// Maps a mask of up to 8 lanes to the numbers of its set lanes, in 4 bits each.
constexpr auto kChosenLanes = [] {
  std::array<std::uint32_t, 256> table{};
  for (unsigned set = 0; set < table.size(); ++set) {
    for (unsigned lane = 8; lane-- > 0;) {
      if ((set >> lane & 1) != 0) table[set] = table[set] << 4 | lane;
    }
  }
  return table;
}();

/// Highway's `CompressStore` is microcode on some processors, and below 16 lanes its `Compress` has
/// g++ copy a table to the stack on every call.
template <class Tag, class Key>
HWY_INLINE void append(Tag tag, hn::Vec<Tag> values, hn::Mask<Tag> chosen, Key* list,
                       std::size_t& count) {
  if constexpr (hn::MaxLanes(Tag()) > 8) {
    hn::StoreU(hn::Compress(values, chosen), tag, list + count);
  } else {
    std::array<std::uint8_t, 8> set{};
    hn::StoreMaskBits(tag, chosen, set.data());
    const auto lanes = (hn::Set(tag, kChosenLanes[set[0]]) >> hn::ShiftLeft<2>(hn::Iota(tag, 0))) &
                       hn::Set(tag, 7);
    hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(tag, lanes)), tag, list + count);
  }
  count += hn::CountTrue(tag, chosen);
}

/// Two short loops a row overlap better in the processor than one long one.
template <bool kDiagonals, class Key>
void descend_with(const Key* keys, Shape shape, Descent<Key>& descent) {
  const hn::ScalableTag<Key> tag;
  const hn::Rebind<Place, decltype(tag)> place_tag;
  const auto lanes = hn::Set(tag, static_cast<Key>(hn::Lanes(tag)));
  const auto zero = hn::Zero(tag);
  const auto row_above = hn::Set(tag, kDiagonals ? 0x83 : 0x01);
  const auto touching = hn::Set(tag, kDiagonals ? 0xff : 0x55);
  Descent<Key> found = descent;
  HWY_ALIGN Key lowers[kTileSide];
  HWY_ALIGN Key stops[2][kKeyStride] = {};
  for (std::size_t row = 0; row < shape.rows; ++row, keys += kKeyStride) {
    const auto first_places = hn::Iota(tag, 0) + hn::Set(tag, static_cast<Key>(row * kTileSide));
    auto places = first_places;
    for (std::size_t i = 0; i < shape.columns; i += hn::Lanes(tag), places += lanes) {
      auto lower = zero;
      auto targets = places;
      compare_neighbors<kDiagonals>(std::make_index_sequence<8>(), tag, keys + i,
                                    stops[1 - row % 2] + kPadding + i, places, lower, targets);
      // Marking all its neighbours as lower keeps a wall off the three lists.
      const auto is_wall = hn::Load(tag, keys + i) == hn::Set(tag, kWall<Key>);
      hn::Store(hn::IfThenElse(is_wall, hn::Set(tag, 0xff), lower), tag, lowers + i);
      hn::Store(hn::IfThenElse((lower & row_above) == zero, places, targets), tag,
                stops[row % 2] + kPadding + i);
      hn::StoreU(hn::TruncateTo(place_tag, hn::IfThenElse(is_wall, places, targets)), place_tag,
                 found.targets + row * kTileSide + i);
    }
    places = first_places;
    for (std::size_t i = 0; i < shape.columns; i += hn::Lanes(tag), places += lanes) {
      const auto lower = hn::Load(tag, lowers + i);
      const auto is_pit = (lower & touching) == zero;
      append(tag, places, is_pit, found.pits, found.pit_count);
      append(tag, places, hn::AndNot(is_pit, (lower & row_above) == zero), found.unresolved,
             found.unresolved_count);
      append(tag, places | hn::ShiftLeft<16>(lower), has_several_groups<kDiagonals>(tag, lower),
             found.saddles, found.saddle_count);
    }
  }
  descent = found;
}

template <class Key>
void descend(const Key* keys, Shape shape, bool diagonals, Descent<Key>& descent) {
  (diagonals ? descend_with<true, Key> : descend_with<false, Key>)(keys, shape, descent);
}

#endif
}  // namespace quintet::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quintet::terrain {

template <class Key>
Kernels<Key> active_kernels() {
  return {QUINTET_CHOOSE_KERNEL(encode<Key>, portable::encode<Key>),
          QUINTET_CHOOSE_KERNEL(descend<Key>, portable::descend<Key>),
          QUINTET_CHOOSE_KERNEL(raise<Key>, portable::raise<Key>)};
}

template Kernels<std::uint32_t> active_kernels();
template Kernels<std::uint64_t> active_kernels();

}  // namespace quintet::terrain
#endif
