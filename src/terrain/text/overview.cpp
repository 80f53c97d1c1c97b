#include "terrain/text/overview.hpp"

#include <algorithm>
#include <tuple>

namespace quintet::notation {
namespace {

constexpr std::uint64_t kLongestSampleSide = 900;
constexpr std::uint64_t kLongestNumberedSide = 20;

std::uint64_t steps_across(std::uint64_t length, std::uint64_t step) {
  return (length + step - 1) / step;
}

std::uint64_t sample_step(terrain::Shape shape) {
  return steps_across(std::max(shape.rows, shape.columns), kLongestSampleSide);
}

}  // namespace

terrain::Shape sample_shape_of(terrain::Shape shape) {
  const std::uint64_t step = sample_step(shape);
  return {steps_across(shape.rows, step), steps_across(shape.columns, step)};
}

bool is_shown_with_numbers(terrain::Shape shape) {
  return std::max(shape.rows, shape.columns) <= kLongestNumberedSide;
}

long double widened(const terrain::Height& height) {
  return std::visit([](auto value) { return static_cast<long double>(value); }, height);
}

Overview::Overview(terrain::Shape shape, Units units, std::optional<long double> water_level)
    : shape_(shape),
      units_(units),
      water_level_(water_level),
      step_(sample_step(shape)),
      sample_shape_(sample_shape_of(shape)),
      samples_(sample_shape_.cells()),
      labels_(is_shown_with_numbers(shape) ? shape.cells() : 0) {}

std::optional<double> Overview::water_level() const {
  return water_level_ ? std::optional(real(*water_level_)) : std::nullopt;
}

void Overview::add(const terrain::Window& window, const terrain::GridView& heights,
                   const terrain::GridView& levels) {
  for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
    for (std::uint64_t column = 0; column < window.shape.columns; ++column) {
      if (const auto ground = heights.at({row, column})) {
        add_cell({window.origin.row + row, window.origin.column + column}, *ground,
                 levels.at({row, column}));
      }
    }
  }
}

void Overview::add_cell(terrain::Cell cell, const terrain::Height& ground,
                        const std::optional<terrain::Height>& level) {
  const long double up = units_.scale < 0 ? -1 : 1;
  const long double floor = widened(ground);
  const long double reached = level ? widened(*level) : floor;
  const bool wet = level && (!water_level_ || up * reached <= up * *water_level_);
  const bool reached_below = wet && reached != water_level_.value_or(reached);
  ++totals_.with_data;
  if (wet) {
    const long double surface = water_level_.value_or(reached);
    const double depth =
        surface == floor ? 0 : static_cast<double>((surface - floor) * units_.scale);
    ++totals_.wet;
    totals_.reached_below += reached_below ? 1 : 0;
    totals_.raised += reached != floor ? 1 : 0;
    totals_.depth_sum += depth;
    // Ties go to the first cell, in whatever order the windows come.
    const terrain::Cell rival = totals_.deepest_cell;
    if (std::tie(depth, rival.row, rival.column) >
        std::tie(totals_.deepest, cell.row, cell.column)) {
      totals_.deepest = depth;
      totals_.deepest_cell = cell;
    }
  } else if (water_level_ && up * floor <= up * *water_level_) {
    ++totals_.cut_off;
  }
  if (cell.row % step_ != 0 || cell.column % step_ != 0) return;
  const std::size_t index = cell.row / step_ * sample_shape_.columns + cell.column / step_;
  samples_[index] = {real(floor), wet ? real(reached) : NAN};
  if (labels_.empty()) return;
  labels_[index] = {level_text(ground, units_), wet ? level_text(*level, units_) : "",
                    reached_below};
}

double Overview::real(long double stored) const {
  return static_cast<double>(stored * units_.scale + units_.offset);
}

}  // namespace quintet::notation
