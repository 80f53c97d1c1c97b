// clang-format off
#include "common/core/simd.hpp"

#include <algorithm>

#include "lane/engine/scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lane/engine/scan_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

#include "lane/engine/alphabet-inl.hpp"
// clang-format on

#if QUINTET_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace quintet::lane::HWY_NAMESPACE {

constexpr std::size_t kPrefetchDistance = 4096;

/// `bytes` moved up by `kBlocks` blocks of 16, with zeros below.
template <int kBlocks>
HWY_INLINE Vector shift_blocks(Vector bytes) {
  static constexpr Table kSources =
      make_table([](int i) { return i % 4 == 0 ? std::max(i / 4 - 4 * kBlocks, 0) : 0; });
  static constexpr Table kKept = make_table([](int i) { return i >= 16 * kBlocks ? -1 : 0; });
  const hn::Repartition<std::int32_t, Bytes> words;
  const auto sources = hn::IndicesFromVec(words, hn::BitCast(words, load(kSources)));
  const auto moved = hn::TableLookupLanes(hn::BitCast(words, bytes), sources);
  return hn::And(hn::BitCast(Bytes(), moved), load(kKept));
}

/// Adds to the upper half of every run of `2 * kHalf` bytes the last byte of its lower half.
template <int kHalf>
HWY_INLINE Vector carry_into_upper_halves(Vector sums) {
  static constexpr Table kSources =
      make_table([](int i) { return (i & kHalf) != 0 ? i % 16 / kHalf * kHalf - 1 : -128; });
  return hn::Add(sums, hn::TableLookupBytesOr0(sums, load(kSources)));
}

HWY_INLINE Vector prefix_sums(Vector sums) {
  const Bytes d;
  const hn::Repartition<std::uint16_t, Bytes> pairs;
  sums = hn::Add(sums, hn::BitCast(d, hn::ShiftLeft<8>(hn::BitCast(pairs, sums))));
  sums = carry_into_upper_halves<8>(carry_into_upper_halves<4>(carry_into_upper_halves<2>(sums)));
  if constexpr (kWidth == 16) return sums;
  const Vector block_totals = hn::TableLookupBytes(sums, hn::Set(d, 15));
  const Vector previous_totals = shift_blocks<1>(block_totals);
  sums = hn::Add(sums, previous_totals);
  if constexpr (kWidth == 32) return sums;
  return hn::Add(sums, shift_blocks<2>(hn::Add(block_totals, previous_totals)));
}

/// One member of every rule, as far as a byte holds it.
constexpr Table rule_table(std::int64_t ColumnRule::* member) {
  return make_table(
      [&](int i) { return std::clamp<std::int64_t>(kColumnRules[i % 16].*member, -128, 127); });
}

Scan scan_vectors(Scan scan, std::string_view start, std::string_view end) {
  static constexpr Table kChange = rule_table(&ColumnRule::change);
  static constexpr Table kLowest = rule_table(&ColumnRule::lowest);
  static constexpr Table kHighest = rule_table(&ColumnRule::highest);
  const Bytes d;
  Vector seen = hn::Zero(d);
  Vector faults = hn::Zero(d);  // In the sign bits.
  const std::size_t whole = start.size() / kWidth * kWidth;
  if (whole == 0) return scan_columns_portable(scan, start, end);
  // Three vectors are under way at once, each at another stage. One vector's steps form a chain
  // too long for the processor to overlap with the next by itself. Empty columns fill the gaps.
  Vector read = hn::Zero(d);
  Vector summed = hn::Zero(d);
  Vector sums = hn::Zero(d);
  for (std::size_t index = 0; index < whole + 2 * kWidth; index += kWidth) {
    // A balance beyond the vector's width stays on the same side of every bound throughout.
    const auto carried = static_cast<std::int8_t>(std::clamp<std::int64_t>(scan.balance, -99, 99));
    const Vector balances = hn::SaturatedAdd(sums, hn::Set(d, carried));
    faults = hn::Or3(faults, hn::SaturatedSub(balances, look_up(kLowest, summed)),
                     hn::SaturatedSub(look_up(kHighest, summed), balances));
    scan.balance += hn::ExtractLane(sums, kWidth - 1);

    sums = prefix_sums(look_up(kChange, read));
    summed = read;

    if (index >= whole) {
      read = hn::Zero(d);
      continue;
    }
    hwy::Prefetch(start.data() + index + kPrefetchDistance);
    hwy::Prefetch(end.data() + index + kPrefetchDistance);
    const Vector upper = hn::LoadU(d, reinterpret_cast<const std::int8_t*>(start.data() + index));
    const Vector lower = hn::LoadU(d, reinterpret_cast<const std::int8_t*>(end.data() + index));
    read = hn::Or(meanings_of<1>(upper), meanings_of<kEndScale>(lower));
    seen = hn::Or(seen, read);
  }
  scan.blocked |= !hn::AllFalse(d, hn::Lt(faults, hn::Zero(d)));
  scan.stray |= !hn::AllTrue(d, are_letters(seen));
  return scan_columns_portable(scan, start.substr(whole), end.substr(whole));
}

}  // namespace quintet::lane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace quintet::lane {

Scan scan_columns(Scan scan, std::string_view start, std::string_view end) {
  return QUINTET_CHOOSE_KERNEL(scan_vectors, scan_columns_portable)(scan, start, end);
}

}  // namespace quintet::lane
#endif
