#include "common/core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/engine/stage_kernel_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "terrain/engine/stage_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace quintet::terrain::HWY_NAMESPACE {
#if QUINTET_HAS_VECTORS

namespace hn = hwy::HWY_NAMESPACE;

bool fix_cells(FloodedCells<float> given, SurfaceIndex::Slicer slicer, FixedCells& cells) {
  const hn::ScalableTag<float> floats;
  const hn::ScalableTag<double> doubles;
  const hn::RebindToSigned<decltype(floats)> integers;
  const hn::RebindToUnsigned<decltype(floats)> words;
  const hn::RebindToUnsigned<decltype(doubles)> steps;
  const hn::Rebind<float, decltype(doubles)> half_as_many;
  const std::size_t in_vectors = given.count - given.count % hn::Lanes(floats);
  auto left_out = hn::FirstN(floats, 0);
  for (std::size_t i = 0; i < in_vectors; i += hn::Lanes(floats)) {
    const auto size = hn::Abs(hn::LoadU(floats, given.grounds + i));
    const auto is_fixed = hn::And(
        hn::Lt(size, hn::Set(floats, kFixedHeightBound)),
        hn::Or(hn::Ge(size, hn::Set(floats, kLeastFixedHeight)), hn::Eq(size, hn::Zero(floats))));
    const auto water = hn::LoadU(floats, given.levels + i);
    const auto is_reached =
        hn::AndNot(hn::Eq(water, hn::Set(floats, given.unreached)), hn::Eq(water, water));
    left_out = hn::Or(left_out, hn::AndNot(is_fixed, is_reached));
    const auto level =
        hn::IfThenElse(hn::And(is_fixed, is_reached), water, hn::Set(floats, HUGE_VALF));
    const auto bits = hn::BitCast(integers, level + hn::Zero(floats));
    const auto key = hn::Xor(bits, hn::Or(hn::ShiftRight<31>(bits), hn::Set(integers, INT32_MIN)));
    hn::StoreU(hn::BitCast(words, key), words, &cells.keys[i]);
    const auto slice =
        (level - hn::Set(floats, slicer.lowest)) * hn::Set(floats, slicer.slices_per_unit);
    const auto clamped = hn::Min(hn::Max(slice, hn::Zero(floats)), hn::Set(floats, slicer.last));
    hn::StoreU(hn::BitCast(words, hn::ConvertTo(integers, clamped)), words, &cells.entries[i]);
  }
  for (std::size_t i = 0; i < in_vectors; i += hn::Lanes(doubles)) {
    const auto ground = hn::PromoteTo(doubles, hn::LoadU(half_as_many, given.grounds + i));
    const auto raised = ground + hn::Set(doubles, kFixedBase + kFixedHeightBound);
    hn::StoreU(hn::BitCast(steps, raised) - hn::BitCast(steps, hn::Set(doubles, kFixedBase)), steps,
               &cells.heights[i]);
  }
  return portable::fix_cells_from(in_vectors, given, slicer, cells) ||
         !hn::AllFalse(floats, left_out);
}

#endif
}  // namespace quintet::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quintet::terrain {

StageKernel* active_stage_kernel() { return QUINTET_CHOOSE_KERNEL(fix_cells, portable::fix_cells); }

}  // namespace quintet::terrain
#endif
