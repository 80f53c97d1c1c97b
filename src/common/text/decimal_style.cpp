#include "common/text/decimal_style.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"

namespace quintet::notation {
namespace {

/// Whether `digits` are like -12,345,678 with `mark` for the comma.
bool is_grouped(std::string_view digits, char mark) {
  if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
  if (digits.size() < 5 || digits.size() % 4 == 0 || digits[0] == '0') return false;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if ((digits.size() - i) % 4 == 0 ? digits[i] != mark : !is_digit(digits[i])) return false;
  }
  return true;
}

void rewrite_plain(std::string_view cell, char decimal_mark, std::string& plain) {
  const std::string_view whole = cell.substr(0, cell.find(decimal_mark));
  plain = whole;
  for (const char mark : {decimal_mark == '.' ? ',' : '.', ' ', '\''}) {
    if (is_grouped(whole, mark)) std::erase(plain, mark);
  }
  if (whole.size() < cell.size()) plain.append(".").append(cell.substr(whole.size() + 1));
}

}  // namespace

void DecimalStyle::observe(std::string_view cell) {
  const auto last =
      std::find_if(cell.rbegin(), cell.rend(), [](char c) { return c == '.' || c == ','; });
  if (last == cell.rend()) {
    has_unmarked_ = has_unmarked_ || (!cell.empty() && is_digit(cell.back()));
    return;
  }
  Evidence& evidence = *last == '.' ? point_ : comma_;
  auto& first = !is_grouped(cell, *last)              ? evidence.is_decimal
                : std::ranges::count(cell, *last) > 1 ? evidence.is_grouping
                                                      : evidence.may_be_either;
  if (!first && is_number_in_any_style(cell)) first = cell;
}

void DecimalStyle::settle(const Text& text) {
  const auto for_point = point_.is_decimal ? point_.is_decimal : comma_.is_grouping;
  const auto for_comma = comma_.is_decimal ? comma_.is_decimal : point_.is_grouping;
  if (for_point && for_comma) {
    text.fail(*for_comma,
              fmt::format("{} and {} write numbers in different ways; use decimal points",
                          quote(*for_comma), quote(*for_point)));
  }
  if (for_point || for_comma) {
    decimal_mark_ = for_comma ? ',' : '.';
    return;
  }
  // Semicolons are how spreadsheets make room for decimal commas.
  const bool semicolons = delimiter_ == ';';
  if (semicolons && comma_.may_be_either && !point_.may_be_either) {
    decimal_mark_ = ',';
    return;
  }
  auto doubtful = comma_.may_be_either;
  if (!doubtful && semicolons && has_unmarked_) doubtful = point_.may_be_either;
  if (doubtful) {
    text.fail(*doubtful, fmt::format("{} may be a decimal or a number in the thousands; save the "
                                     "table with commas between cells, decimal points, and no "
                                     "marks between thousands",
                                     quote(*doubtful)));
  }
}

std::string_view DecimalStyle::plain(std::string_view cell) {
  const auto is_mark = [](char c) { return c == ',' || c == ' ' || c == '\''; };
  if (decimal_mark_ == '.' && std::ranges::none_of(cell, is_mark)) return cell;
  rewrite_plain(cell, decimal_mark_, plain_);
  return parse_real(plain_) ? plain_ : cell;
}

bool is_number_in_any_style(std::string_view cell) {
  if (parse_real(cell)) return true;
  std::string plain;
  return std::ranges::any_of(std::string_view(".,"), [&](char decimal_mark) {
    rewrite_plain(cell, decimal_mark, plain);
    return parse_real(plain).has_value();
  });
}

}  // namespace quintet::notation
