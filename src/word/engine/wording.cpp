#include "word/engine/wording.hpp"

#include <fmt/format.h>

#include "common/core/utf8.hpp"

namespace quintet::word {

std::string to_utf8(std::u32string_view word) {
  std::string text;
  for (const Letter letter : word) append_character(text, letter);
  return text;
}

std::string quoted(std::u32string_view word) {
  constexpr std::size_t kShown = 40;
  std::string text = "'";
  for (const Letter letter : word.substr(0, kShown)) {
    const bool control = letter < 0x20 || (letter >= 0x7f && letter < 0xa0);
    text += control ? fmt::format("\\u{:04x}", std::uint32_t{letter}) : to_utf8(letter);
  }
  return text + (word.size() > kShown ? "…'" : "'");
}

std::string brief(const Number& number, std::size_t room) {
  constexpr std::size_t kEnd = 6;
  std::string digits = number.get_str();
  if (digits.size() <= room) return digits;
  return fmt::format("{}…{} ({} digits)", digits.substr(0, kEnd),
                     digits.substr(digits.size() - kEnd), digits.size() - (number < 0 ? 1 : 0));
}

bool longer_than(const Number& number, std::size_t digits) {
  const std::size_t estimate = mpz_sizeinbase(number.get_mpz_t(), 10);  // Exact, or one too many.
  if (estimate != digits + 1) return estimate > digits;
  Number bound;
  mpz_ui_pow_ui(bound.get_mpz_t(), 10, digits);
  return abs(number) >= bound;
}

}  // namespace quintet::word
