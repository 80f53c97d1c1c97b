#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace quintet::lane {

// What a byte means, as bits that the kernels combine. An empty cell has none.
inline constexpr std::uint8_t kToken = 0x01;
inline constexpr std::uint8_t kStray = 0x02;  ///< The byte is no letter.
inline constexpr std::uint8_t kLeftward = 0x40;
inline constexpr std::uint8_t kRightward = 0x80;

inline constexpr std::array<std::uint8_t, 256> kMeanings = [] {
  std::array<std::uint8_t, 256> meanings{};
  meanings.fill(kStray);
  meanings['L'] = meanings['l'] = kToken | kLeftward;
  meanings['R'] = meanings['r'] = kToken | kRightward;
  meanings['X'] = meanings['x'] = meanings['_'] = meanings['.'] = 0;
  return meanings;
}();

inline constexpr std::string_view kAlphabetHint = "the letters are L, R and X (or _ or .)";

constexpr std::uint8_t meaning_of(char byte) { return kMeanings[static_cast<std::uint8_t>(byte)]; }

constexpr bool is_letter(char byte) { return meaning_of(byte) != kStray; }

/// `L`, `R` or `X`. Requires: `is_letter(letter)`.
constexpr char plain_letter(char letter) {
  if (meaning_of(letter) == 0) return 'X';
  return (meaning_of(letter) & kLeftward) != 0 ? 'L' : 'R';
}

}  // namespace quintet::lane
