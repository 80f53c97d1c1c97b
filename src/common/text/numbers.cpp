#include "common/text/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "common/text/encoding.hpp"

namespace quintet::notation {
namespace {

template <class Number>
std::optional<Number> parse_whole_token(std::string_view token) {
  if (token.starts_with('+') && !token.starts_with("+-")) token.remove_prefix(1);
  Number value{};
  const char* last = token.data() + token.size();
  const auto [end, error] = std::from_chars(std::to_address(token.begin()), last, value);
  if (error != std::errc{} || end != last) return std::nullopt;
  return value;
}

}  // namespace

bool is_null(std::string_view token) {
  static constexpr std::array<std::string_view, 12> kWords = {
      "null", "none", "nil", "nullptr", "nan", "-nan", "np.nan", "na", "n/a", "#n/a", "<na>", "--"};
  if (token.empty() || is_digit(token.back())) return false;
  return std::ranges::any_of(kWords, [&](auto word) { return equal_ignoring_case(word, token); });
}

std::optional<double> parse_real(std::string_view token) {
  const auto value = parse_whole_token<double>(token);
  return value && std::isnan(*value) ? std::nullopt : value;
}

std::optional<std::int64_t> parse_integer(std::string_view token) {
  // Spreadsheets and NumPy write whole numbers as "12.0" and "12.".
  const std::size_t point = token.find('.');
  if (point != std::string_view::npos &&
      token.find_first_not_of('0', point + 1) == std::string_view::npos) {
    token = token.substr(0, point);
  }
  return parse_whole_token<std::int64_t>(token);
}

std::int64_t read_integer(const Text& text, std::string_view token, std::string_view what) {
  if (const auto value = parse_integer(token)) return *value;
  const bool too_large = std::abs(parse_real(token).value_or(0)) >= 0x1p63;
  text.fail(token, fmt::format("{} must be a whole number{}, not {}", what,
                               too_large ? " that fits in 64 bits" : "", quote(token)));
}

}  // namespace quintet::notation
