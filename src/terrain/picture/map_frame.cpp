#include "terrain/picture/map_frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "common/picture/svg.hpp"
#include "terrain/study/ground.hpp"

namespace quintet::picture {
namespace {

constexpr double kMapSide = 720;
constexpr double kThinnestSide = 24;
constexpr double kDegree = std::numbers::pi / 180;

/// The transform that puts the grid's corners in their places. The grid's own does not, if it is an
/// array that is placed by its coordinates.
raster::Affine through_corners(const study::Placement& grid) {
  const auto [width, height] = grid.size();
  const Pixel origin = grid.to_map({0, 0});
  const Pixel right = grid.to_map({width, 0});
  const Pixel bottom = grid.to_map({0, height});
  return {{origin.x, (right.x - origin.x) / width, (bottom.x - origin.x) / height, origin.y,
           (right.y - origin.y) / width, (bottom.y - origin.y) / height}};
}

bool is_evenly_spaced(const std::vector<double>& edges) {
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const double step = (edges.back() - edges.front()) / static_cast<double>(edges.size() - 1);
    if (std::abs(edges[i] - edges.front() - step * static_cast<double>(i)) > step / 4) return false;
  }
  return true;
}

/// The side that a cell needs for its numbers, or 0 if they are not shown.
double numbered_side(const notation::Overview& overview) {
  constexpr std::size_t kLongestLabel = 9;
  std::size_t longest = 0;
  for (const auto& label : overview.labels())
    longest = std::max({longest, label.ground.size(), label.level.size()});
  if (longest == 0 || longest > kLongestLabel) return 0;
  return std::max(44.0, std::round(text_width(std::string(longest, '0')) + 20));
}

}  // namespace

std::vector<double> round_numbers(notation::Range range, double least_step) {
  const double power = std::pow(10, std::floor(std::log10(least_step)));
  double step = 10 * power;
  for (const double digit : {5, 2, 1}) step = digit * power >= least_step ? digit * power : step;
  const double first = std::ceil(range.low / step);
  const double count = std::floor(range.high / step) - first + 1;
  std::vector<double> numbers;
  // The steps may be too many, or too fine for a double to tell apart.
  if (!(count < 1000 && std::abs(first) < 1e12)) return numbers;
  for (int i = 0; i < count; ++i) numbers.push_back((first + i) * step);
  return numbers;
}

MapFrame::MapFrame(const notation::Overview& overview) : site_(overview.site()) {
  const study::Placement& grid = site_.placement;
  raster::Affine own;
  const bool is_placed = grid.transform && through_corners(grid).is_invertible();
  if (is_placed) own = through_corners(grid);
  if (is_placed && is_evenly_spaced(grid.row_edges) && is_evenly_spaced(grid.column_edges)) {
    coordinates_ = own;
    ground_per_unit_ = {site_.map_units.unit, site_.map_units.unit};
    if (grid.geographic && site_.map_units.semi_major > 0) {
      const Pixel radian = study::metres_per_radian(site_.map_units, middle_latitude() * kDegree);
      ground_per_unit_ = {radian.x * site_.map_units.unit, radian.y * site_.map_units.unit};
    }
  }

  notation::Range xs;
  notation::Range ys;
  for (const Pixel corner : rectangle({0, 0}, grid.size())) {
    xs.include(own.to_map(corner).x);
    ys.include(own.to_map(corner).y);
  }
  const Pixel extent{(xs.high - xs.low) * ground_per_unit_.x,
                     (ys.high - ys.low) * ground_per_unit_.y};
  const auto side_of = [&](int term) {
    return std::hypot(own.terms[term] * ground_per_unit_.x,
                      own.terms[term + 3] * ground_per_unit_.y);
  };
  const double cell = std::min(side_of(1), side_of(2));
  const double numbered = numbered_side(overview) / cell;
  is_numbered_ = numbered > 0 && numbered * std::max(extent.x, extent.y) <= 2 * kMapSide;
  const double zoom =
      is_numbered_ ? numbered : std::min(kMapSide / std::max(extent.x, extent.y), 44 / cell);
  is_stretched_ = !(std::min(extent.x, extent.y) * zoom >= kThinnestSide);
  size_ = {std::max(kThinnestSide, extent.x * zoom), std::max(kThinnestSide, extent.y * zoom)};

  const double across = size_.x / (xs.high - xs.low);
  const double down = size_.y / (ys.high - ys.low) * (is_placed ? -1 : 1);
  map_ = {{-xs.low * across, across, 0, is_placed ? -ys.high * down : 0, 0, down}};
  const Pixel origin = map_.to_map(own.to_map({0, 0}));
  cells_ = {{origin.x, own.terms[1] * across, own.terms[2] * across, origin.y, own.terms[4] * down,
             own.terms[5] * down}};
  blocks_ = cells_;
  const terrain::Shape sample = overview.sampling().shape();
  for (const int term : {1, 4}) {
    blocks_.terms[term] *= grid.size().x / static_cast<double>(sample.columns);
    blocks_.terms[term + 1] *= grid.size().y / static_cast<double>(sample.rows);
  }
}

Pixel MapFrame::centre_of(terrain::Cell cell) const {
  return cells_.to_map(
      {static_cast<double>(cell.column) + 0.5, static_cast<double>(cell.row) + 0.5});
}

double MapFrame::block_side() const {
  const auto& terms = blocks_.terms;
  return std::min(std::hypot(terms[1], terms[4]), std::hypot(terms[2], terms[5]));
}

double MapFrame::middle_latitude() const {
  const auto [width, height] = site_.placement.size();
  const double y = coordinates_.value().to_map({width / 2, height / 2}).y;
  return std::clamp(y * site_.map_units.unit / kDegree, -89.0, 89.0);
}

std::optional<double> MapFrame::scale() const {
  if (!coordinates_ || is_stretched_) return std::nullopt;
  return ground_per_unit_.x / map_.terms[1];
}

std::string MapFrame::scale_note() const {
  constexpr double kTrueAcrossDegrees = 3;
  if (!coordinates_ || !site_.placement.geographic) return "";
  if (size_.y / -map_.terms[5] * site_.map_units.unit < kTrueAcrossDegrees * kDegree) return "";
  return "at " + coordinate_text(std::round(middle_latitude()), false);
}

std::optional<double> MapFrame::north() const {
  const study::Placement& grid = site_.placement;
  if (!coordinates_ || !site_.in_metres) return std::nullopt;
  if (grid.geographic || !grid.to_lonlat || !grid.from_lonlat) return 0;
  try {
    std::array points{map_.to_grid({size_.x / 2, size_.y / 2}), Pixel{}};
    grid.to_lonlat({points.data(), 1});
    if (!(std::abs(points[0].y) < 89)) return std::nullopt;  // Around a pole, north is every way.
    points[1] = {points[0].x, points[0].y + 0.01};
    grid.from_lonlat(points);
    const double angle = std::atan2(points[1].x - points[0].x, points[1].y - points[0].y);
    return std::isfinite(angle) ? std::optional(angle) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // A local system has no north.
  }
}

std::string MapFrame::coordinate_text(double value, bool across) const {
  if (!coordinates_ || !site_.placement.geographic) return notation::rounded_text(value, 11);
  const char* const sides = across ? "EW" : "NS";
  if (across && std::abs(value) > 180) value = std::remainder(value, 360);
  return notation::rounded_text(std::abs(value), 10) + "°" +
         (value == 0 ? "" : std::string(1, sides[value < 0 ? 1 : 0]));
}

std::vector<Tick> MapFrame::ticks(bool across) const {
  if (!coordinates_ && site_.placement.transform) return {};
  const double offset = map_.terms[across ? 0 : 3];
  const double pixels = map_.terms[across ? 1 : 5];
  notation::Range range;
  for (const double edge : {0.0, across ? size_.x : size_.y})
    range.include((edge - offset) / pixels);
  std::vector<Tick> ticks;
  if (coordinates_) {
    for (const double value : round_numbers(range, 84 / std::abs(pixels)))
      ticks.push_back({offset + value * pixels, coordinate_text(value, across)});
    return ticks;
  }
  range = {0, range.high - 0.5};
  for (const double index : round_numbers(range, std::max(1.0, (is_numbered_ ? 0 : 70) / pixels)))
    ticks.push_back({(index + 0.5) * pixels, coordinate_text(index, across)});
  return ticks;
}

}  // namespace quintet::picture
