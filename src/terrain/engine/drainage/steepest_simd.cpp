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
    const auto is_steeper = hn::And(hn::Lt(next, here), hn::Gt(slope, greatest));
    steepest = hn::IfThenElse(is_steeper, hn::Set(tag, step), steepest);
    greatest = hn::IfThenElse(is_steeper, slope, greatest);
  }
  return steepest;
}

template <class Real>
void steepest_in_doubles(const Real* levels, const Real* heights, std::size_t count,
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

using Floats = hn::ScalableTag<float>;

/// Slopes in single precision, which need no division. They settle nearly every cell.
class RoughSlopes {
 public:
  explicit RoughSlopes(const StepLengths& lengths) {
    const double longest = lengths[0] + lengths[1];
    for (Step step = 0; step < kStepCount; ++step) {
      // No factor is below 1, so no drop is rounded away.
      factors_[step] = static_cast<float>(longest / lengths[step]);
      const auto first_as_long = std::ranges::find(lengths, lengths[step]) - lengths.begin();
      length_kinds_[step] = static_cast<float>(first_as_long);
    }
  }

  /// Whether slopes over these lengths stay well within the range of both precisions.
  static bool suit(const StepLengths& lengths) {
    return std::ranges::none_of(lengths,
                                [](double length) { return length < 1e-9 || length > 1e9; });
  }

  /// Returns the steps, and clears `is_sure` if rounding may have chosen one wrongly.
  HWY_INLINE hn::Vec<Floats> steps(const float* cells, bool& is_sure) const {
    const Floats tag;
    const auto here = hn::LoadU(tag, cells);
    const auto next = [&](Step step) HWY_ATTR {
      return hn::LoadU(tag, cells + static_cast<std::int32_t>(kStepOffsets[step]));
    };
    const auto slope = [&](Step step)
                           HWY_ATTR { return (here - next(step)) * hn::Set(tag, factors_[step]); };
    auto greatest = hn::Zero(tag);
#pragma GCC unroll 8
    for (Step step = 0; step < kStepCount; ++step) {
      greatest = hn::IfThenElse(hn::Gt(slope(step), greatest), slope(step), greatest);
    }
    const auto nearly = greatest * hn::Set(tag, 1 - 1e-6F);
    auto doubted = hn::And(hn::Gt(greatest, hn::Zero(tag)),
                           hn::Or(hn::Lt(greatest, hn::Set(tag, 1e-30F)), hn::IsInf(greatest)));
    auto steepest = hn::Set(tag, kStepCount);
    auto rivals = hn::Zero(tag);
#pragma GCC unroll 8
    for (Step step = kStepCount; step-- > 0;) {
      const auto is_rival = hn::Gt(slope(step), nearly);
      steepest = hn::IfThenElse(is_rival, hn::Set(tag, step), steepest);
      rivals = hn::IfThenElse(is_rival, rivals + hn::Set(tag, 1), rivals);
    }
    if (!hn::AllFalse(tag, hn::Gt(rivals, hn::Set(tag, 1)))) {
      // Rivals are truly tied if they are equally high and equally far, as is common on integers.
      auto height = hn::Zero(tag);
      auto kind = hn::Set(tag, -1);
#pragma GCC unroll 8
      for (Step step = 0; step < kStepCount; ++step) {
        const auto is_rival = hn::Gt(slope(step), nearly);
        const auto own_kind = hn::Set(tag, length_kinds_[step]);
        const auto is_alike = hn::And(hn::Eq(next(step), height), hn::Eq(own_kind, kind));
        doubted =
            hn::Or(doubted, hn::AndNot(is_alike, hn::And(is_rival, hn::Ge(kind, hn::Zero(tag)))));
        height = hn::IfThenElse(is_rival, next(step), height);
        kind = hn::IfThenElse(is_rival, own_kind, kind);
      }
    }
    is_sure &= hn::AllFalse(tag, doubted);
    return steepest;
  }

 private:
  std::array<float, kStepCount> factors_{};
  std::array<float, kStepCount> length_kinds_{};  ///< Steps of one length have one number here.
};

template <class Real>
void steepest(const Real* levels, const Real* heights, std::size_t count,
              const StepLengths& lengths, std::uint8_t* states) {
  if constexpr (std::is_same_v<Real, float>) {
    if (!RoughSlopes::suit(lengths)) {
      return steepest_in_doubles(levels, heights, count, lengths, states);
    }
    const Floats tag;
    const hn::Rebind<std::int32_t, Floats> int_tag;
    const hn::Rebind<std::uint8_t, Floats> byte_tag;
    const RoughSlopes slopes(lengths);
    for (std::size_t i = 0; i < count; i += hn::Lanes(tag)) {
      bool is_sure = true;
      auto found = slopes.steps(levels + i, is_sure);
      const auto is_flat = found == hn::Set(tag, kStepCount);
      if (!hn::AllFalse(tag, is_flat)) {
        found += hn::IfThenElseZero(is_flat, slopes.steps(heights + i, is_sure));
        found = hn::IfThenElse(hn::IsNaN(hn::LoadU(tag, heights + i)), hn::Set(tag, kNoDataCell),
                               found);
      }
      hn::StoreU(hn::DemoteTo(byte_tag, hn::ConvertTo(int_tag, found)), byte_tag, states + i);
      if (is_sure) continue;
      steepest_in_doubles(levels + i, heights + i, hn::Lanes(tag), lengths, states + i);
    }
  } else {
    steepest_in_doubles(levels, heights, count, lengths, states);
  }
}

HWY_INLINE auto whole_numbers(hn::Vec<Floats> numbers) {
  return hn::ConvertTo(hn::Rebind<std::int32_t, Floats>(), numbers);
}

HWY_INLINE auto whole_numbers(hn::Vec<Doubles> numbers) {
  return hn::DemoteTo(hn::Rebind<std::int32_t, Doubles>(), numbers);
}

template <class Real>
void compare_neighbors(const Real* levels, const Real* heights, std::size_t count,
                       NeighborSets* sets) {
  const hn::ScalableTag<Real> tag;
  const hn::Rebind<NeighborSets, decltype(tag)> set_tag;
  for (std::size_t i = 0; i < count; i += hn::Lanes(tag)) {
    const auto height = hn::LoadU(tag, heights + i);
    const auto level = hn::LoadU(tag, levels + i);
    auto lower = hn::Zero(tag);
    auto even = hn::Zero(tag);
#pragma GCC unroll 8
    for (Step step = 0; step < kStepCount; ++step) {
      const auto next = hn::LoadU(tag, heights + i + static_cast<std::int32_t>(kStepOffsets[step]));
      const auto bit = hn::Set(tag, static_cast<Real>(1 << step));
      lower = hn::IfThenElse(hn::Lt(next, height), lower + bit, lower);
      even = hn::IfThenElse(hn::Or(hn::Eq(next, height), hn::Eq(next, level)), even + bit, even);
    }
    const auto both = whole_numbers(hn::MulAdd(even, hn::Set(tag, 0x100), lower));
    hn::StoreU(hn::DemoteTo(set_tag, both), set_tag, sets + i);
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

template <class Real>
CompareKernel<Real>* active_compare_kernel() {
  if constexpr (std::is_same_v<Real, long double>) {
    return portable::compare_neighbors<Real>;
  } else {
    return QUINTET_CHOOSE_KERNEL(compare_neighbors<Real>, portable::compare_neighbors<Real>);
  }
}

template CompareKernel<float>* active_compare_kernel();
template CompareKernel<double>* active_compare_kernel();
template CompareKernel<long double>* active_compare_kernel();
template SteepestKernel<float>* active_steepest_kernel();
template SteepestKernel<double>* active_steepest_kernel();
template SteepestKernel<long double>* active_steepest_kernel();

}  // namespace quintet::terrain
#endif
