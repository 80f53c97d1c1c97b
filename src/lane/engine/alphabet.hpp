#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace quintet::lane {

// What a byte means. An empty cell is 0, and a column fits in four bits.
inline constexpr std::uint8_t kLeftward = 1;
inline constexpr std::uint8_t kRightward = 2;
inline constexpr std::uint8_t kStray = 16;  ///< The byte is no letter.

inline constexpr std::array<std::uint8_t, 256> kMeanings = [] {
  std::array<std::uint8_t, 256> meanings{};
  meanings.fill(kStray);
  meanings['L'] = meanings['l'] = kLeftward;
  meanings['R'] = meanings['r'] = kRightward;
  meanings['X'] = meanings['x'] = meanings['_'] = meanings['.'] = 0;
  return meanings;
}();

inline constexpr std::string_view kAlphabetHint = "the letters are L, R and X (or _ or .)";

constexpr std::uint8_t meaning_of(char byte) { return kMeanings[static_cast<std::uint8_t>(byte)]; }

constexpr bool is_letter(char byte) { return meaning_of(byte) != kStray; }

/// `L`, `R` or `X`. Requires: `is_letter(letter)`.
constexpr char plain_letter(char letter) { return "XLR"[meaning_of(letter)]; }

}  // namespace quintet::lane
