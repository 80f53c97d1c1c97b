#include "common/core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/engine/drainage/steepest_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "terrain/engine/drainage/steepest.hpp"

HWY_BEFORE_NAMESPACE();
namespace quintet::terrain::HWY_NAMESPACE {
#if QUINTET_HAS_VECTORS

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;

HWY_INLINE hn::Vec<Doubles> load_wide(const double* cells) { return hn::LoadU(Doubles(), cells); }

HWY_INLINE hn::Vec<Doubles> load_wide(const float* cells) {
  return hn::PromoteTo(Doubles(), hn::LoadU(hn::Rebind<float, Doubles>(), cells));
}

template <class Real>
HWY_INLINE hn::Vec<Doubles> steepest_steps(const Real* cells, const StepLengths& lengths) {
  const Doubles tag;
  const auto here = load_wide(cells);
  auto steepest = hn::Set(tag, kStepCount);
  auto greatest = hn::Set(tag, -1);
#pragma GCC unroll 8
  for (Step step = 0; step < kStepCount; ++step) {
    const auto next = load_wide(cells + static_cast<std::int32_t>(kStepOffsets[step]));
    const auto slope = (here - next) / hn::Set(tag, lengths[step]);
    const auto is_steeper = hn::And(next<here, slope> greatest);
    steepest = hn::IfThenElse(is_steeper, hn::Set(tag, step), steepest);
    greatest = hn::IfThenElse(is_steeper, slope, greatest);
  }
  return steepest;
}

template <class Real>
void steepest(const Real* levels, const Real* heights, std::size_t count,
              const StepLengths& lengths, std::uint8_t* states) {
  const Doubles tag;
  const hn::Rebind<std::int32_t, Doubles> int_tag;
  const hn::Rebind<std::uint8_t, Doubles> byte_tag;
  for (std::size_t i = 0; i < count; i += hn::Lanes(tag)) {
    auto found = steepest_steps(levels + i, lengths);
    const auto is_flat = found == hn::Set(tag, kStepCount);
    if (!hn::AllFalse(tag, is_flat)) {
      found += hn::IfThenElseZero(is_flat, steepest_steps(heights + i, lengths));
      found = hn::IfThenElse(hn::IsNaN(load_wide(heights + i)), hn::Set(tag, kNoDataCell), found);
    }
    hn::StoreU(hn::DemoteTo(byte_tag, hn::DemoteTo(int_tag, found)), byte_tag, states + i);
  }
}

#endif
}  // namespace quintet::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quintet::terrain {

template <class Real>
SteepestKernel<Real>* active_steepest_kernel() {
  if constexpr (std::is_same_v<Real, long double>) {
    return portable::steepest<Real>;
  } else {
    return QUINTET_CHOOSE_KERNEL(steepest<Real>, portable::steepest<Real>);
  }
}

template SteepestKernel<float>* active_steepest_kernel();
template SteepestKernel<double>* active_steepest_kernel();
template SteepestKernel<long double>* active_steepest_kernel();

}  // namespace quintet::terrain
#endif
