#include "terrain/text/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string_view>

#include "common/text/brackets.hpp"
#include "common/text/encoding.hpp"
#include "common/text/number_table.hpp"
#include "common/text/numbers.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::notation {
namespace {

/// Whole numbers of up to 64 bits, with either sign, stay exact in this.
std::optional<long double> parse_whole(std::string_view token) {
  if (const auto whole = parse_integer(token)) return *whole;
  if (token.starts_with('+')) token.remove_prefix(1);
  std::uint64_t whole = 0;
  const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), whole);
  if (error != std::errc() || end != token.data() + token.size()) return std::nullopt;
  return whole;
}

/// Whether `token` is a whole number whose closest double, `nearest`, prints as other digits.
bool loses_digits(std::string_view token, double nearest) {
  if (std::abs(nearest) < 0x1p53) return false;
  token.remove_prefix(token.find_first_not_of("+-0"));
  return std::ranges::all_of(token, is_digit) && token != level_text(std::abs(nearest));
}

/// Gathers cells as doubles, and also as 64-bit integers for as long as all of them are whole.
class CellGatherer {
 public:
  explicit CellGatherer(const Text& text) : text_(text) {}

  void add(std::string_view token, std::string_view source) {
    if (token.empty() || is_null(token)) {
      has_holes_ = true;
      reals_.push_back(std::numeric_limits<double>::quiet_NaN());
      if (all_whole_) bits_.push_back(0);
      return;
    }
    const std::optional<long double> whole = all_whole_ ? parse_whole(token) : std::nullopt;
    const std::optional<double> real = whole ? static_cast<double>(*whole) : parse_real(token);
    if (!real || std::isinf(*real)) refuse(source, real.has_value());
    if (!rounded_ && loses_digits(token, *real)) rounded_ = source;
    reals_.push_back(*real);
    if (whole) {
      lowest_ = std::min(lowest_, *whole);
      highest_ = std::max(highest_, *whole);
      bits_.push_back(*whole < 0 ? static_cast<std::int64_t>(*whole)
                                 : static_cast<std::uint64_t>(*whole));
    } else if (all_whole_) {
      all_whole_ = false;
      bits_ = std::vector<std::uint64_t>();
    }
  }

  TextGrid finish(terrain::Shape shape) {
    if (reals_.empty()) text_.fail("the grid has no cells");
    if (fits<std::int32_t>()) return whole_grid<std::int32_t>(shape);
    if (fits<std::int64_t>()) return whole_grid<std::int64_t>(shape);
    if (fits<std::uint64_t>()) return whole_grid<std::uint64_t>(shape);
    if (rounded_) {
      text_.fail(*rounded_, fmt::format("{} would be rounded: a number this long stays exact only "
                                        "if all cells are whole and fit one 64-bit type",
                                        quote(*rounded_)));
    }
    return {shape, std::move(reals_)};
  }

 private:
  [[noreturn]] void refuse(std::string_view source, bool infinite) const {
    text_.fail(source, fmt::format("{} is not a {}number; write null for a cell with no data",
                                   quote(source), infinite ? "finite " : ""));
  }

  template <class T>
  [[nodiscard]] bool fits() const {
    return all_whole_ && lowest_ >= std::numeric_limits<T>::min() &&
           highest_ <= std::numeric_limits<T>::max();
  }

  /// The usual -9999 if no cell has it, or else the next value down that is free.
  template <class T>
  static T unused_value(const std::vector<T>& cells) {
    const auto first = static_cast<T>(-9999);
    std::vector<bool> taken(cells.size() + 1);
    for (const T cell : cells) {
      const auto step = static_cast<std::uint64_t>(first) - static_cast<std::uint64_t>(cell);
      if (step < taken.size()) taken[step] = true;
    }
    return static_cast<T>(first - (std::find(taken.begin(), taken.end(), false) - taken.begin()));
  }

  template <class T>
  [[nodiscard]] TextGrid whole_grid(terrain::Shape shape) const {
    std::vector<T> cells(bits_.size());
    std::ranges::transform(bits_, cells.begin(), [](auto bits) { return static_cast<T>(bits); });
    if (!has_holes_) return {shape, std::move(cells)};
    const T nodata = unused_value(cells);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (std::isnan(reals_[i])) cells[i] = nodata;
    }
    return {shape, std::move(cells), nodata};
  }

  const Text& text_;
  std::vector<double> reals_;
  std::vector<std::uint64_t> bits_;
  long double lowest_ = 0;
  long double highest_ = 0;
  bool all_whole_ = true;
  bool has_holes_ = false;
  std::optional<std::string_view> rounded_;  // The first cell that a double cannot hold.
};

}  // namespace

terrain::GridView TextGrid::view() const {
  return std::visit(
      [this]<class T>(const std::vector<T>& typed) {
        return terrain::GridView(typed.data(), shape, {terrain::type_of(T{}), nodata});
      },
      cells);
}

TextGrid read_grid(const Text& text, const Warn& warn) {
  CellGatherer cells(text);
  if (is_bracketed(text.view())) {
    const BracketShape shape =
        read_brackets(text, [&](std::string_view item) { cells.add(item, item); });
    return cells.finish({shape.rows, shape.columns});
  }
  const TableShape shape = read_number_table(
      text, EmptyCells::are_no_data,
      [&](const TableCell& cell) { cells.add(cell.plain, cell.source); }, warn);
  return cells.finish({shape.rows, shape.columns});
}

}  // namespace quintet::notation
