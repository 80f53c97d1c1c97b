#include "terrain/text/overview.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

namespace quintet::notation {
namespace {

constexpr std::uint64_t kLongestNumberedSide = 20;

/// One row of `grid`, with NaN for no data. Asking the view for each cell takes far longer.
void widen_row(const terrain::GridView& grid, std::uint64_t row, std::vector<long double>& cells) {
  cells.resize(grid.shape().columns);
  const long double nodata = grid.encoding().nodata ? widened(*grid.encoding().nodata) : NAN;
  const auto [valid, valid_stride] = grid.valid();
  std::visit(
      [&]<class Number>(Number) {
        const Number* const stored = static_cast<const Number*>(grid.cells()) + row * grid.stride();
        for (std::size_t i = 0; i < cells.size(); ++i) {
          const auto cell = static_cast<long double>(stored[i]);
          cells[i] = cell == nodata || (valid != nullptr && valid[row * valid_stride + i] == 0)
                         ? NAN
                         : cell;
        }
      },
      terrain::zero_of(grid.encoding().type));
}

/// Calls `visit(cell, height, level)` for each cell with data. `level` is NaN where `levels` has
/// none.
template <class Visit>
void for_each_height(const terrain::Window& window, const terrain::GridView& heights,
                     const terrain::GridView& levels, const Visit& visit) {
  std::vector<long double> height_row;
  std::vector<long double> level_row;
  for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
    widen_row(heights, row, height_row);
    widen_row(levels, row, level_row);
    for (std::uint64_t column = 0; column < window.shape.columns; ++column) {
      if (std::isnan(height_row[column])) continue;
      visit(terrain::Cell{window.origin.row + row, window.origin.column + column},
            height_row[column], level_row[column]);
    }
  }
}

}  // namespace

terrain::Shape sample_shape_of(terrain::Shape shape) { return Sampling(shape, false).shape(); }

bool is_shown_with_numbers(terrain::Shape shape) {
  return std::max(shape.rows, shape.columns) <= kLongestNumberedSide;
}

long double widened(const terrain::Height& height) {
  return std::visit([](auto value) { return static_cast<long double>(value); }, height);
}

Overview::Overview(Site site, std::optional<long double> water_level)
    : site_(std::move(site)),
      water_level_(water_level),
      sampling_(shape(), site_.is_for_page),
      samples_(sampling_.shape().cells()),
      labels_(is_shown_with_numbers(shape()) ? shape().cells() : 0) {}

void Overview::sum_stages(const std::vector<double>& levels) {
  if (site_.is_for_page) stages_ = far_stages_ = RoundStages(levels);
}

std::optional<double> Overview::water_level() const {
  return water_level_ ? std::optional(real(*water_level_)) : std::nullopt;
}

void Overview::add(const terrain::Window& window, const terrain::GridView& heights,
                   const terrain::GridView& levels) {
  for_each_height(window, heights, levels, [&](auto... cell) { add_cell(cell...); });
  sampling_.for_each_sample(window, [&](std::size_t block, terrain::Cell within) {
    const auto ground = heights.at(within);
    if (!ground) return;
    samples_[block].ground = real(widened(*ground));
    if (!labels_.empty()) labels_[block].ground = level_text(*ground, units());
    const auto level = levels.at(within);
    if (!level) return;
    const long double reached = widened(*level);
    samples_[block].arrival = static_cast<float>(real(reached));
    if (!is_under_water(reached)) return;
    samples_[block].level = real(reached);
    if (labels_.empty()) return;
    labels_[block].level = level_text(*level, units());
    labels_[block].reached_below = reached != water_level_.value_or(reached);
  });
}

void Overview::add_ground(const terrain::Window& window, const terrain::GridView& heights) {
  for_each_height(window, heights, heights, [&](terrain::Cell, long double ground, long double) {
    ++totals_.with_data;
    totals_.ground.include(real(ground));
  });
  sampling_.for_each_sample(window, [&](std::size_t block, terrain::Cell within) {
    const auto ground = heights.at(within);
    if (!ground) return;
    samples_[block].ground = real(widened(*ground));
    if (!labels_.empty()) labels_[block].ground = level_text(*ground, units());
  });
}

void Overview::add_depths(const terrain::Window& window, const terrain::GridView& heights,
                          const terrain::GridView& depths) {
  add_ground(window, heights);
  for_each_height(window, heights, depths, [&](terrain::Cell cell, long double, long double depth) {
    if (!(depth > 0)) return;
    count_water(cell, static_cast<double>(depth));
    ++totals_.raised;
  });
  sampling_.for_each_sample(window, [&](std::size_t block, terrain::Cell within) {
    const auto depth = depths.at(within);
    if (!depth || widened(*depth) <= 0) return;
    Sample& sample = samples_[block];
    sample.level = sample.ground + static_cast<double>(widened(*depth));
    sample.arrival = static_cast<float>(sample.level);
    if (!labels_.empty()) labels_[block].level = fmt::format("{:.6g}", sample.level);
  });
}

void Overview::add_far_lake(const terrain::Window& window, const terrain::GridView& heights,
                            const terrain::GridView& levels) {
  const auto is_in_lake = [&](long double level) {
    return !std::isnan(level) && is_under_water(level) && level != water_level_;
  };
  sampling_.for_each_sample(window, [&](std::size_t block, terrain::Cell within) {
    const auto level = levels.at(within);
    if (level && is_in_lake(widened(*level)))
      samples_[block].far_arrival = static_cast<float>(real(widened(*level)));
  });
  if (!far_stages_) return;
  for_each_height(
      window, heights, levels, [&](terrain::Cell cell, long double ground, long double level) {
        if (is_in_lake(level))
          far_stages_->add(least_level_for(level), real(ground), site_.area_in_row(cell.row));
      });
}

void Overview::add_cell(terrain::Cell cell, long double floor, long double reached) {
  const bool is_reached = !std::isnan(reached);
  ++totals_.with_data;
  totals_.ground.include(real(floor));
  if (is_reached && stages_)
    stages_->add(least_level_for(reached), real(floor), site_.area_in_row(cell.row));
  if (is_reached && is_under_water(reached)) {
    const long double surface = water_level_.value_or(reached);
    count_water(cell,
                surface == floor ? 0 : static_cast<double>((surface - floor) * units().scale));
    totals_.reached_below += reached != surface ? 1 : 0;
    totals_.raised += reached != floor ? 1 : 0;
    totals_.levels.include(real(reached));
  } else if (water_level_ && is_under_water(floor)) {
    ++totals_.cut_off;
  }
}

void Overview::count_water(terrain::Cell cell, double depth) {
  ++totals_.wet;
  totals_.depth_sum += depth;
  totals_.area += site_.area_in_row(cell.row);
  totals_.covered_area += depth > 0 ? site_.area_in_row(cell.row) : 0;
  totals_.volume += site_.area_in_row(cell.row) * depth;
  // Ties go to the first cell, in whatever order the windows come.
  const terrain::Cell rival = totals_.deepest_cell;
  if (std::tie(depth, rival.row, rival.column) > std::tie(totals_.deepest, cell.row, cell.column)) {
    totals_.deepest = depth;
    totals_.deepest_cell = cell;
  }
}

bool Overview::is_under_water(long double stored) const {
  return !water_level_ || (units().scale < 0 ? stored >= *water_level_ : stored <= *water_level_);
}

double Overview::real(long double stored) const {
  return static_cast<double>(stored * units().scale + units().offset);
}

/// The lowest level that wets a cell which water reaches at `stored`. A level of 0.4 must wet a
/// cell that is printed as 0.4, though its float32 or its scaled integer may be a little more.
double Overview::least_level_for(long double stored) const {
  const auto [scale, offset] = units();
  if (site_.type == terrain::CellType::float32 && std::isfinite(stored)) {
    const float below =
        std::nextafter(static_cast<float>(stored), scale < 0 ? INFINITY : -INFINITY);
    stored = (stored + below) / 2;
  }
  const double level = real(stored);
  if ((scale == 1 && offset == 0) || !std::isfinite(level)) return level;
  return level - 1e-14 * (std::abs(level) + std::abs(offset));
}

}  // namespace quintet::notation
