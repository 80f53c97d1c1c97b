#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <utility>

#include "terrain/kernels.hpp"
#include "terrain/portable_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace quintet::terrain::HWY_NAMESPACE {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

namespace hn = hwy::HWY_NAMESPACE;

template <class Key>
HWY_FLATTEN RowCensus encode(const Codec& codec, const std::byte* cells, std::size_t count,
                             Key* keys, std::uint8_t* has_data) {
  return portable::encode(codec, cells, count, keys, has_data);
}

template <class Key>
HWY_FLATTEN void raise(const Codec& codec, const std::byte* cells, std::size_t count,
                       const Key* levels, std::byte* raised) {
  portable::raise(codec, cells, count, levels, raised);
}

/// For a vector of cells, whether each neighbour is lower.
template <class Mask>
struct Lower {
  Mask n, ne, e, se, s, sw, w, nw;
};

template <class Tag, class Key>
HWY_INLINE Lower<hn::Mask<Tag>> lower_neighbors(Tag tag, const Key* keys) {
  const auto key = hn::LoadU(tag, keys);
  const Key* above = keys - kKeyStride;
  const Key* below = keys + kKeyStride;
  // An earlier neighbour is lower on a tie too. This wraps to 0 for a wall, which then has none.
  const auto bound = key + hn::Set(tag, 1);
  return {hn::LoadU(tag, above) < bound,    hn::LoadU(tag, above + 1) < bound,
          hn::LoadU(tag, keys + 1) < key,   hn::LoadU(tag, below + 1) < key,
          hn::LoadU(tag, below) < key,      hn::LoadU(tag, below - 1) < key,
          hn::LoadU(tag, keys - 1) < bound, hn::LoadU(tag, above - 1) < bound};
}

/// Whether a group of lower neighbours begins or ends in one quarter of the ring.
template <bool kCorners, class Mask>
HWY_INLINE Mask bounds_group(Mask side, Mask corner, Mask next_side) {
  return kCorners ? hn::AndNot(side, hn::Or(corner, next_side))
                  : hn::AndNot(hn::And(corner, next_side), side);
}

template <bool kCorners, class Mask>
HWY_INLINE Mask has_several_groups(const Lower<Mask>& is) {
  const Mask a = bounds_group<kCorners>(is.n, is.ne, is.e);
  const Mask b = bounds_group<kCorners>(is.e, is.se, is.s);
  const Mask c = bounds_group<kCorners>(is.s, is.sw, is.w);
  const Mask d = bounds_group<kCorners>(is.w, is.nw, is.n);
  return hn::Or(hn::Or(hn::And(a, b), hn::And(c, d)), hn::And(hn::Or(a, b), hn::Or(c, d)));
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> with_ring_bits(Tag tag, hn::Vec<Tag> places,
                                       const Lower<hn::Mask<Tag>>& is) {
  unsigned bit = 1U << 16;
#pragma GCC unroll 8
  for (const auto lower : {is.n, is.ne, is.e, is.se, is.s, is.sw, is.w, is.nw}) {
    places = hn::IfThenElse(lower, places + hn::Set(tag, bit), places);
    bit *= 2;
  }
  return places;
}

/// `above` holds the pit or turn that each cell of the row above leads to, or is.
/// The last choice wins, as in `kPreference`.
template <bool kCorners, class Tag, class Key>
HWY_INLINE hn::Vec<Tag> targets_of(Tag tag, hn::Vec<Tag> places, const Lower<hn::Mask<Tag>>& is,
                                   const Key* above) {
  auto targets = hn::IfThenElse(is.e, places + hn::Set(tag, 1), places);
  targets = hn::IfThenElse(is.w, places - hn::Set(tag, 1), targets);
  if (kCorners) {
    targets = hn::IfThenElse(is.se, places + hn::Set(tag, kTileSide + 1), targets);
    targets = hn::IfThenElse(is.sw, places + hn::Set(tag, kTileSide - 1), targets);
  }
  targets = hn::IfThenElse(is.s, places + hn::Set(tag, kTileSide), targets);
  if (kCorners) {
    targets = hn::IfThenElse(is.ne, hn::LoadU(tag, above + 1), targets);
    targets = hn::IfThenElse(is.nw, hn::LoadU(tag, above - 1), targets);
  }
  return hn::IfThenElse(is.n, hn::LoadU(tag, above), targets);
}

template <class Tag, class Key>
HWY_INLINE void append(Tag tag, hn::Vec<Tag> values, hn::Mask<Tag> chosen, Key* list,
                       std::size_t& count) {
  // Compressing straight to memory is slow on some processors.
  hn::StoreU(hn::Compress(values, chosen), tag, list + count);
  count += hn::CountTrue(tag, chosen);
}

template <bool kCorners, class Key>
void descend_with(const Key* keys, Shape shape, Descent<Key>& descent) {
  const hn::ScalableTag<Key> tag;
  const hn::Rebind<Place, decltype(tag)> place_tag;
  Descent<Key> found = descent;
  HWY_ALIGN Key recent[2][kKeyStride] = {};
  Key* above = recent[0] + kSlack;
  Key* here = recent[1] + kSlack;
  for (std::size_t row = 0; row < shape.rows; ++row, std::swap(above, here)) {
    auto places = hn::Iota(tag, static_cast<Key>(row * kTileSide));
    for (std::size_t column = 0; column < shape.columns; column += hn::Lanes(tag)) {
      const Key* key = keys + row * kKeyStride + column;
      const auto open = hn::LoadU(tag, key) != hn::Set(tag, kWall<Key>);
      const auto is = lower_neighbors(tag, key);
      const auto targets =
          hn::IfThenElse(open, targets_of<kCorners>(tag, places, is, above + column), places);
      hn::StoreU(hn::TruncateTo(place_tag, targets), place_tag,
                 found.targets + row * kTileSide + column);
      const auto stays = targets == places;
      const auto climbs = kCorners ? hn::Or(is.n, hn::Or(is.ne, is.nw)) : is.n;
      hn::StoreU(hn::IfThenElse(climbs, targets, places), tag, here + column);
      append(tag, places, hn::And(open, stays), found.pits, found.pit_count);
      append(tag, places, hn::Not(hn::Or(stays, climbs)), found.turns, found.turn_count);
      append(tag, with_ring_bits(tag, places, is), hn::And(open, has_several_groups<kCorners>(is)),
             found.saddles, found.saddle_count);
      places += hn::Set(tag, static_cast<Key>(hn::Lanes(tag)));
    }
  }
  descent = found;
}

template <class Key>
void descend(const Key* keys, Shape shape, bool corners, Descent<Key>& descent) {
  (corners ? descend_with<true, Key> : descend_with<false, Key>)(keys, shape, descent);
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
