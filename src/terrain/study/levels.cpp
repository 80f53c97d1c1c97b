#include "terrain/study/levels.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <type_traits>
#include <variant>

#include "common/text/numbers.hpp"
#include "common/text/text.hpp"

namespace quintet::notation {
namespace {

template <class... Format>
std::string characters_of(Format... format) {
  std::array<char, 64> text{};
  const auto [end, error] = std::to_chars(text.data(), text.data() + text.size(), format...);
  return error == std::errc() ? std::string(text.data(), end) : "";
}

/// The digits come from the scientific form, since the fixed form would spell out a large number's
/// whole binary expansion.
template <class Real>
std::string shortest_decimal(Real value) {
  if (value == 0) return "0";
  if (!std::isfinite(value)) return characters_of(value);
  std::string digits = characters_of(std::abs(value), std::chars_format::scientific);
  const int whole_digits = std::stoi(digits.substr(digits.find('e') + 1)) + 1;
  digits.erase(digits.find('e'));
  std::erase(digits, '.');
  if (whole_digits <= 0) {
    digits.insert(0, "0." + std::string(-whole_digits, '0'));
  } else if (whole_digits >= std::ssize(digits)) {
    digits.resize(whole_digits, '0');
  } else {
    digits.insert(whole_digits, 1, '.');
  }
  return value < 0 ? '-' + digits : digits;
}

/// netCDF files often keep a scale such as 0.1 in a float32.
std::string factor_decimal(double factor) {
  constexpr std::size_t kLongestMeant = std::string_view("1.23456e+00").size();
  const auto narrow = static_cast<float>(std::clamp(factor, -1e38, 1e38));
  const bool was_float32 =
      narrow == factor &&
      characters_of(std::abs(narrow), std::chars_format::scientific).size() <= kLongestMeant;
  return was_float32 ? shortest_decimal(narrow) : shortest_decimal(factor);
}

long double value_of(const std::string& decimal) {
  long double value = 0;
  std::from_chars(decimal.data(), decimal.data() + decimal.size(), value);
  return value;
}

int decimal_places(const std::string& decimal) {
  const std::size_t point = decimal.find('.');
  return point == std::string::npos ? 0 : static_cast<int>(decimal.size() - point - 1);
}

std::string scaled_decimal(const std::string& cell, Units units) {
  const std::string scale = factor_decimal(units.scale);
  const std::string offset = factor_decimal(units.offset);
  const long double product = value_of(cell) * value_of(scale);
  const long double real = product + value_of(offset);
  const int places = std::max(decimal_places(cell) + decimal_places(scale), decimal_places(offset));
  // Within 18 digits the sum is exact to its last place. Past them a double's digits must do.
  const long double largest = std::max(std::abs(product), std::abs(real));
  if (!(largest * std::pow(10.0L, places) < 1e18L) || places > 40) {
    return shortest_decimal(static_cast<double>(value_of(cell)) * units.scale + units.offset);
  }
  std::string text = characters_of(real, std::chars_format::fixed, places);
  if (places > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace

std::string level_text(const terrain::Height& level, Units units) {
  const std::string cell = std::visit(
      []<class T>(T value) {
        if constexpr (std::is_floating_point_v<T>) {
          return shortest_decimal(value);
        } else {
          return characters_of(value);
        }
      },
      level);
  return units.scale == 1 && units.offset == 0 ? cell : scaled_decimal(cell, units);
}

std::string grid_text(const terrain::GridView& grid, Units units) {
  std::string text = "[";
  for (std::uint64_t row = 0; row < grid.shape().rows; ++row) {
    text += row == 0 ? "[" : ",[";
    for (std::uint64_t column = 0; column < grid.shape().columns; ++column) {
      if (column > 0) text += ',';
      const auto height = grid.at({row, column});
      text += height ? level_text(*height, units) : "null";
    }
    text += ']';
  }
  return text + ']';
}

std::optional<long double> parse_level(std::string_view text) {
  text = trim(text);
  const std::optional<double> real = parse_real(text);
  if (!real || std::isinf(*real)) return std::nullopt;
  return value_of(std::string(text.starts_with('+') ? text.substr(1) : text));
}

std::string number_text(long double level) { return shortest_decimal(level); }

long double stored_level(long double level, terrain::CellType type, Units units) {
  const long double exact =
      (level - value_of(factor_decimal(units.offset))) / value_of(factor_decimal(units.scale));
  return std::visit(
      [&]<class T>(T) {
        const auto nearest = static_cast<T>(std::clamp<long double>(
            std::is_integral_v<T> ? std::round(exact) : exact, std::numeric_limits<T>::lowest(),
            std::numeric_limits<T>::max()));
        const long double printed = value_of(level_text(nearest, units));
        const bool lies_above = (nearest - exact) * units.scale > 0;
        return printed == level || (printed < level && lies_above) ? nearest : exact;
      },
      terrain::zero_of(type));
}

}  // namespace quintet::notation
