// clang-format off
#include "core/simd.hpp"

#include <algorithm>

#include "lane/scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lane/scan_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

#include "lane/alphabet-inl.hpp"
// clang-format on

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
HWY_BEFORE_NAMESPACE();
namespace quintet::lane::HWY_NAMESPACE {

constexpr std::size_t kWidth = hn::MaxLanes(Bytes());
constexpr std::size_t kPrefetchDistance = 2048;

/// `bytes` moved up by `kBlocks` blocks of 16, with zeros below.
template <int kBlocks>
HWY_INLINE Vector shift_blocks(Vector bytes) {
  const hn::Repartition<std::int32_t, Bytes> words;
  const auto source = hn::Iota(words, -4 * kBlocks);
  const auto indices = hn::IndicesFromVec(words, hn::Max(source, hn::Zero(words)));
  const auto moved = hn::TableLookupLanes(hn::BitCast(words, bytes), indices);
  return hn::BitCast(Bytes(), hn::IfThenZeroElse(hn::Lt(source, hn::Zero(words)), moved));
}

HWY_INLINE Vector prefix_sums(Vector sums) {
  const Bytes d;
  sums = hn::Add(sums, hn::ShiftLeftBytes<1>(d, sums));
  sums = hn::Add(sums, hn::ShiftLeftBytes<2>(d, sums));
  sums = hn::Add(sums, hn::ShiftLeftBytes<4>(d, sums));
  sums = hn::Add(sums, hn::ShiftLeftBytes<8>(d, sums));
  const Vector block_totals = hn::TableLookupBytes(sums, hn::Set(d, 15));
  const Vector previous_totals = shift_blocks<1>(block_totals);
  sums = hn::Add(sums, previous_totals);
  if constexpr (kWidth == 32) return sums;
  return hn::Add(sums, shift_blocks<2>(hn::Add(block_totals, previous_totals)));
}

HWY_INLINE std::int64_t count_negative(Vector bytes) {
  return static_cast<std::int64_t>(hn::CountTrue(Bytes(), hn::Lt(bytes, hn::Zero(Bytes()))));
}

Scan scan_vectors(Scan scan, const char* start, const char* end, std::size_t size) {
  const Bytes d;
  const Vector zero = hn::Zero(d);
  const Vector token = hn::Set(d, kToken);
  Vector strays = zero;
  Vector faults = zero;  // In the sign bits.
  std::size_t column = 0;
  for (; column + kWidth <= size; column += kWidth) {
    hwy::Prefetch(start + column + kPrefetchDistance);
    hwy::Prefetch(end + column + kPrefetchDistance);
    const Vector start_bytes = hn::LoadU(d, reinterpret_cast<const std::int8_t*>(start + column));
    const Vector end_bytes = hn::LoadU(d, reinterpret_cast<const std::int8_t*>(end + column));
    strays = hn::Or(strays, hn::Or(strays_in(start_bytes), strays_in(end_bytes)));
    const Vector upper = meanings_of(start_bytes);
    const Vector lower = meanings_of(end_bytes);

    // Only signs matter, and a balance past the vector's width keeps its sign throughout.
    const auto carried = static_cast<std::int8_t>(std::clamp<std::int64_t>(scan.balance, -99, 99));
    const Vector change = hn::Sub(hn::And(upper, token), hn::And(lower, token));
    const Vector after = hn::SaturatedAdd(prefix_sums(change), hn::Set(d, carried));
    const Vector flow = hn::SaturatedAdd(after, hn::SaturatedSub(after, change));
    scan.balance += count_negative(hn::Neg(change)) - count_negative(change);

    const Vector rightward = hn::Or(upper, lower);
    const Vector leftward = hn::Add(rightward, rightward);
    faults = hn::OrAnd(faults, rightward, hn::Or(flow, leftward));
    faults = hn::OrAnd(faults, leftward, hn::SaturatedSub(zero, flow));
  }
  scan.blocked |= count_negative(faults) != 0;
  scan.stray |= !hn::AllTrue(d, hn::Eq(strays, zero));
  return scan_columns_portable(scan, start + column, end + column, size - column);
}

}  // namespace quintet::lane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace quintet::lane {

Scan scan_columns(Scan scan, const char* start, const char* end, std::size_t size) {
  return QUINTET_CHOOSE_KERNEL(scan_vectors, scan_columns_portable)(scan, start, end, size);
}

}  // namespace quintet::lane
#endif
