// clang-format off
#include "common/core/simd.hpp"

#include <array>
#include <bit>
#include <cstdint>

#include "lane/text/lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lane/text/compaction_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "lane/engine/alphabet-inl.hpp"
// clang-format on

#if QUINTET_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace quintet::notation::HWY_NAMESPACE {

using namespace lane::HWY_NAMESPACE;

/// For each mask of eight bits, the shuffle that brings the marked bytes to the front.
constexpr auto kGathers = [] {
  std::array<std::array<std::int8_t, 8>, 256> gathers{};
  for (unsigned mask = 0; mask < gathers.size(); ++mask) {
    for (unsigned rest = mask, slot = 0; rest != 0; rest &= rest - 1) {
      gathers[mask][slot++] = static_cast<std::int8_t>(std::countr_zero(rest));
    }
  }
  return gathers;
}();

/// Compacts whole vectors, and stops before the first that holds another byte.
Compaction compact_vectors(std::string_view text, char* out) {
  static constexpr Table kSpaces = table_of_bytes(" \t\n\v\f\r", -1, [](char c) { return c; });
  const Bytes d;
  const hn::FixedTag<std::int8_t, 8> eight;
  const auto* from = reinterpret_cast<const std::int8_t*>(text.data());
  auto* to = reinterpret_cast<std::int8_t*>(out);
  std::size_t read = 0;
  std::size_t written = 0;
  std::size_t line_ends = 0;
  for (; read + kWidth <= text.size(); read += kWidth) {
    const Vector bytes = hn::LoadU(d, from + read);
    const auto letters = are_letters(meanings_of<1>(bytes));
    if (hn::AllTrue(d, letters)) {
      hn::StoreU(bytes, d, to + written);
      written += kWidth;
      continue;
    }
    if (!hn::AllTrue(d, hn::Or(letters, hn::Eq(look_up(kSpaces, bytes), bytes)))) break;
    line_ends += hn::CountTrue(d, hn::Eq(bytes, hn::Set(d, '\n')));
    std::uint64_t kept = 0;
    hn::StoreMaskBits(d, letters, reinterpret_cast<std::uint8_t*>(&kept));
    for (std::size_t group = 0; group < kWidth; group += 8) {
      const std::uint64_t mask = kept >> group & 0xff;
      const auto gather = hn::LoadU(eight, kGathers[mask].data());
      const auto packed = hn::TableLookupBytes(hn::LoadU(eight, from + read + group), gather);
      hn::StoreU(packed, eight, to + written);
      written += hwy::PopCount(mask);
    }
  }
  return {read, written, line_ends};
}

}  // namespace quintet::notation::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace quintet::notation {
namespace {

Compaction compact_portable(std::string_view text, char* out) {
  Compaction done;
  for (const char byte : text) {
    if (lane::is_letter(byte)) {
      out[done.written++] = byte;
    } else if (is_space(byte)) {
      done.line_ends += byte == '\n' ? 1 : 0;
    } else {
      break;
    }
    ++done.read;
  }
  return done;
}

}  // namespace

Compaction compact_letters(std::string_view text, char* out) {
  const Compaction most = QUINTET_CHOOSE_KERNEL(compact_vectors, compact_portable)(text, out);
  const Compaction rest = compact_portable(text.substr(most.read), out + most.written);
  return {most.read + rest.read, most.written + rest.written, most.line_ends + rest.line_ends};
}

}  // namespace quintet::notation
#endif
