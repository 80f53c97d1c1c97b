#include "word/text/number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "common/text/encoding.hpp"
#include "word/engine/wording.hpp"

namespace quintet::notation {
namespace {

using word::Number;

/// Parts may be a little past the limit, as in 10^10000-1.
constexpr std::size_t kLongestPart = word::kMaxDigits + 10;

class BigNumberReader {
 public:
  /// `thousands_marks` may stand before each group of three digits.
  BigNumberReader(const Text& text, std::string_view thousands_marks)
      : text_(text),
        thousands_marks_(thousands_marks),
        whole_(trim(unquote(skip_blanks(text.view())))),
        rest_(whole_) {}

  Number read() {
    const bool negative = take("-");
    if (!negative) take("+");
    Number value = product();
    if (negative) value = -value;
    if (take("+")) {
      value += product();
    } else if (take("-")) {
      value -= product();
    }
    rest_ = skip_blanks(rest_);
    if (!rest_.empty()) fail();
    if (word::longer_than(value, word::kMaxDigits)) refuse();
    return value;
  }

 private:
  [[noreturn]] void fail() const {
    text_.fail(rest_, fmt::format("{} is not a whole number such as 1000, 1_000, 1e18 or 2^199",
                                  quote(whole_)));
  }

  [[noreturn]] void refuse() const {
    throw LimitError(fmt::format("{}: {} has more than {} digits, which is the limit",
                                 text_.place_of(whole_), quote(whole_), word::kMaxDigits));
  }

  bool take(std::string_view token) {
    std::string_view next = rest_;
    while (next.starts_with(' ')) next.remove_prefix(1);
    if (!next.starts_with(token)) return false;
    rest_ = trim(next.substr(token.size()));
    return true;
  }

  /// Whether a separator comes next, and then the digits that make it one.
  [[nodiscard]] bool at_separator() const {
    if (rest_.size() < 2 || !is_digit(rest_[1])) return false;
    if (rest_[0] == '_' || rest_[0] == '\'') return true;
    return thousands_marks_.find(rest_[0]) != std::string_view::npos &&
           std::find_if_not(rest_.begin() + 1, rest_.end(), is_digit) == rest_.begin() + 4;
  }

  std::string digits() {
    std::string found;
    while (!rest_.empty() && (is_digit(rest_[0]) || (!found.empty() && at_separator()))) {
      if (is_digit(rest_[0])) found += rest_[0];
      rest_.remove_prefix(1);
    }
    if (found.empty()) fail();
    return found;
  }

  [[nodiscard]] Number value_of(std::string digits) const {
    digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
    if (digits.size() > kLongestPart) refuse();
    return Number(digits, 10);
  }

  [[nodiscard]] Number raise(const Number& base, const Number& exponent) const {
    if (exponent == 0) return 1;
    if (base <= 1) return base;
    if (exponent * (mpz_sizeinbase(base.get_mpz_t(), 2) - 1) > kLongestPart * 4) refuse();
    Number value;
    mpz_pow_ui(value.get_mpz_t(), base.get_mpz_t(), exponent.get_ui());
    return value;
  }

  /// Takes 12.0, as spreadsheets save it, but not 1.000, a thousand in much of the world.
  Number decimal() {
    std::string mantissa = digits();
    const std::string_view after_whole = rest_;
    const std::string fraction = take(".") ? digits() : "";
    Number exponent;
    const bool scaled = take("e") || take("E");
    if (scaled) {
      take("+");
      exponent = value_of(digits());
    }
    const std::size_t places = fraction.find_last_not_of('0') + 1;
    if (!scaled && fraction.size() == 3) {
      text_.fail(
          after_whole,
          fmt::format(
              "the point in {} may mark decimals or thousands; write a whole number without it",
              quote(whole_)));
    }
    if (exponent < places) {
      rest_ = after_whole;
      fail();
    }
    Number value = value_of(mantissa.append(fraction, 0, places));
    if (scaled && value != 0) value *= raise(10, exponent - places);
    return value;
  }

  std::string superscript() {
    constexpr std::u32string_view kRaised = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
    std::string found;
    for (std::string_view next = rest_; !next.empty(); rest_ = next) {
      const std::size_t digit = kRaised.find(take_character(next));
      if (digit == std::u32string_view::npos) break;
      found += static_cast<char>('0' + digit);
    }
    return found;
  }

  Number power() {
    constexpr std::size_t kTallestTower = 8;
    std::vector<Number> tower{decimal()};
    while (tower.size() < kTallestTower && (take("^") || take("**"))) tower.push_back(decimal());
    if (const std::string raised = superscript(); !raised.empty())
      tower.push_back(value_of(raised));
    Number value = std::move(tower.back());
    for (tower.pop_back(); !tower.empty(); tower.pop_back()) value = raise(tower.back(), value);
    return value;
  }

  Number product() {
    Number value = power();
    if (take("*") || take("×")) value *= power();
    return value;
  }

  const Text& text_;
  std::string_view thousands_marks_;
  std::string_view whole_;
  std::string_view rest_;
};

}  // namespace

word::Number parse_big_number(const Text& text) { return BigNumberReader(text, ", ").read(); }

word::Row parse_row(const Text& text) {
  const std::string_view name = unquote(skip_blanks(text.view()));
  if (equal_ignoring_case(name, "inf") || equal_ignoring_case(name, "infinity") || name == "∞") {
    return word::Row::limit();
  }
  // No spaces here: under --size, "20 100" is more likely N and K than one row.
  return BigNumberReader(text, ",").read();
}

std::string row_text(const word::Row& row) {
  return row.number() ? row.number()->get_str() : "inf";
}

}  // namespace quintet::notation
