#include "terrain/study/ground.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "common/text/encoding.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {
namespace {

constexpr double kPole = std::numbers::pi / 2;

double eccentricity_squared(const raster::MapUnits& units) {
  return units.flattening * (2 - units.flattening);
}

/// Returns the area between the equator and a parallel, for each radian of longitude.
long double zone_area(const raster::MapUnits& units, double latitude) {
  const long double sine = std::sin(static_cast<long double>(std::clamp(latitude, -kPole, kPole)));
  const long double e2 = eccentricity_squared(units);
  const long double e = std::sqrt(e2);
  const long double q = sine / (1 - e2 * sine * sine) + (e > 0 ? std::atanh(e * sine) / e : sine);
  return units.semi_major * units.semi_major * (1 - e2) * q / 2;
}

/// `scale` holds the metres in one unit of x, and in one of y.
terrain::CellSize cell_size(const raster::Affine& transform, Point scale) {
  const Point across{transform.terms[1] * scale.x, transform.terms[4] * scale.y};
  const Point down{transform.terms[2] * scale.x, transform.terms[5] * scale.y};
  const double width = std::hypot(across.x, across.y);
  const double height = std::hypot(down.x, down.y);
  const double skew = (across.x * down.x + across.y * down.y) / (width * height);
  // Rounding in a rotation must not make one diagonal shorter than the other.
  return {width, height, std::abs(skew) < 1e-12 ? 0 : skew};
}

/// Returns a cell's area on the ellipsoid, or NaN if the projection has no such place.
double true_area(const Placement& grid, const raster::MapUnits& units, Point corner) try {
  constexpr double kRadiansInADegree = std::numbers::pi / 180;
  std::array points{grid.to_map(corner), grid.to_map({corner.x + 1, corner.y}),
                    grid.to_map({corner.x, corner.y + 1})};
  grid.to_lonlat(points);
  // Within a degree of a pole, a cell is too bent in longitude and latitude to be measured so.
  if (std::abs(points[0].y) > 89) return NAN;
  const auto east = [&](std::size_t i) { return std::remainder(points[i].x - points[0].x, 360); };
  const auto north = [&](std::size_t i) { return points[i].y - points[0].y; };
  const Point scale = metres_per_radian(units, points[0].y * kRadiansInADegree);
  return std::abs(east(1) * north(2) - east(2) * north(1)) * scale.x * scale.y * kRadiansInADegree *
         kRadiansInADegree;
} catch (const InputError&) {
  return NAN;
}

void warn_of_distortion(const Placement& grid, const raster::MapUnits& units, double area,
                        const Control& control) {
  if (!grid.to_lonlat || units.semi_major == 0) return;
  for (const double share : {0.5, 0.0, 1.0}) {
    const double ratio =
        area / true_area(grid, units, {grid.size().x * share, grid.size().y * share});
    if (!std::isfinite(ratio) || std::abs(ratio - 1) <= 0.02) continue;
    return control.warn(
        fmt::format("areas are measured in the projection of {}, where they are {:.2f} times those "
                    "on the ground",
                    grid.title, ratio));
  }
}

struct Suffix {
  std::string_view name;
  double factor;
};

Extent read_extent(std::string_view text, std::initializer_list<Suffix> suffixes,
                   std::string_view wanted) {
  for (const auto& [name, factor] : suffixes) {
    if (!text.ends_with(name)) continue;
    const auto number = notation::parse_level(text.substr(0, text.size() - name.size()));
    const auto amount = static_cast<double>(number.value_or(-1) * factor);
    if (amount >= 0 && std::isfinite(amount)) return {amount, name == "cells"};
  }
  throw InputError(fmt::format("{} is not {}", notation::quote(text), wanted));
}

}  // namespace

std::optional<double> metres_in_height_unit(std::string_view name) {
  // Each unit's names are those of EPSG, ESRI, PROJ and UDUNITS, without their punctuation.
  constexpr std::array<Suffix, 7> kUnits{{
      {" m metre metres meter meters ", 1},
      {" ft foot feet internationalfoot internationalfeet footinternational ", 0.3048},
      {" usft ftus footus ussurveyfoot ussurveyfeet surveyfoot surveyfeet sf ", 1200.0 / 3937},
      {" dm decimetre decimetres decimeter decimeters ", 0.1},
      {" cm centimetre centimetres centimeter centimeters ", 0.01},
      {" mm millimetre millimetres millimeter millimeters ", 0.001},
      {" in inch inches ", 0.0254},
  }};
  std::string word = " ";
  for (const char letter : name) {
    if (notation::is_letter(letter)) word += static_cast<char>(letter | ('a' - 'A'));
    if (notation::is_digit(letter)) return std::nullopt;
  }
  word += ' ';
  for (const auto& [names, metres] : kUnits) {
    if (names.find(word) != std::string_view::npos) return metres;
  }
  return std::nullopt;
}

double height_unit_of(std::string_view chosen, std::string_view declared, std::string_view title,
                      std::string_view option, const Control& control) {
  const std::string_view name = chosen.empty() ? declared : chosen;
  const std::optional<double> metres = metres_in_height_unit(name);
  if (!metres && !name.empty()) {
    control.warn(
        fmt::format("the heights of {} are in {}, which is taken for metres; {} names "
                    "another unit",
                    title, notation::quote(name), option));
  }
  return metres.value_or(1);
}

Point metres_per_radian(const raster::MapUnits& units, double latitude) {
  latitude = std::clamp(latitude, -kPole, kPole);
  const double e2 = eccentricity_squared(units);
  const double w2 = 1 - e2 * std::pow(std::sin(latitude), 2);
  const double normal = units.semi_major / std::sqrt(w2);
  return {normal * std::cos(latitude), normal * (1 - e2) / w2};
}

GroundSizes measure_ground(const Placement& grid, const raster::MapUnits& units,
                           const Control& control) {
  if (!grid.transform) return {};
  const raster::Affine& transform = *grid.transform;
  if (!grid.geographic) {
    const double area = std::abs(transform.determinant()) * units.unit * units.unit;
    warn_of_distortion(grid, units, area, control);
    return {{cell_size(transform, {units.unit, units.unit})}, {area}, grid.to_lonlat != nullptr};
  }
  if (transform.terms[4] != 0) {
    throw InputError(
        fmt::format("{} is in degrees and rotated, so its cells cannot be measured; turn it "
                    "north-up with gdalwarp",
                    grid.title));
  }
  GroundSizes ground{{}, {}, true};
  for (std::uint64_t row = 0; row < grid.shape.rows; ++row) {
    const auto latitude = [&](double share) {
      return transform.to_map({0, static_cast<double>(row) + share}).y * units.unit;
    };
    const Point scale = metres_per_radian(units, latitude(0.5));
    ground.sizes.push_back(cell_size(transform, {scale.x * units.unit, scale.y * units.unit}));
    const auto zone =
        static_cast<double>(zone_area(units, latitude(1)) - zone_area(units, latitude(0)));
    ground.areas.push_back(std::abs(zone * transform.terms[1] * units.unit));
  }
  return ground;
}

Extent read_area(std::string_view text) {
  return read_extent(text, {{"km2", 1e6}, {"ha", 1e4}, {"m2", 1}, {"cells", 1}, {"", 1}},
                     "an area such as 2km2, 5ha, 900m2 or 500cells");
}

Extent read_length(std::string_view text) {
  return read_extent(text,
                     {{"km", 1e3},
                      {"cm", 1e-2},
                      {"mm", 1e-3},
                      {"m", 1},
                      {"ft", 0.3048},
                      {"in", 0.0254},
                      {"cells", 1},
                      {"", 1}},
                     "a length such as 2km, 100m or 3cells");
}

Extent read_volume(std::string_view text) {
  return read_extent(text, {{"km3", 1e9}, {"hm3", 1e6}, {"m3", 1}, {"", 1}},
                     "a volume such as 500m3 or 2km3");
}

}  // namespace quintet::study
