#include "terrain/study/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <optional>

#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"
#include "common/text/text.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

/// The prefixes stand in the order of `PointKind`.
constexpr std::array<std::string_view, 4> kPointPrefixes = {"", "cell:", "xy:", "lonlat:"};

constexpr std::string_view kPointForms = "cell:ROW,COL, xy:X,Y or lonlat:LON,LAT";

std::optional<GivenPoint> parse_point(std::string_view given) {
  if (!is_utf8(given)) return std::nullopt;
  const std::string plain = plain_form(std::string(given));
  std::string_view text = unquote(plain);
  PointKind kind = PointKind::bare;
  for (std::size_t i = 1; i < kPointPrefixes.size() && kind == PointKind::bare; ++i) {
    if (take_prefix(text, kPointPrefixes[i])) kind = static_cast<PointKind>(i);
  }
  text = trim(text);
  if ((text.starts_with('[') && text.ends_with(']')) ||
      (text.starts_with('(') && text.ends_with(')'))) {
    text = text.substr(1, text.size() - 2);
  }
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto first = parse_real(trim(text.substr(0, comma)));
  const auto second = parse_real(trim(text.substr(comma + 1)));
  if (!first || !second) return std::nullopt;
  return GivenPoint{kind, *first, *second};
}

GivenPoint require_point(std::string_view text, std::string_view expected) {
  const std::optional<GivenPoint> point = parse_point(text);
  if (!point) throw InputError(fmt::format("{} is not {}", quote(text), expected));
  if (const std::string_view fault = point_fault(*point); !fault.empty()) {
    throw InputError(fmt::format("{}: {}", quote(text), fault));
  }
  return *point;
}

}  // namespace

GivenPoint read_point(std::string_view text) {
  return require_point(text, fmt::format("a point; write {}", kPointForms));
}

std::string point_text(const GivenPoint& point) {
  return fmt::format("{}{},{}", kPointPrefixes[static_cast<std::size_t>(point.kind)], point.first,
                     point.second);
}

std::string_view point_fault(const GivenPoint& point) {
  if (!std::isfinite(point.first) || !std::isfinite(point.second)) {
    return "coordinates must be finite";
  }
  const auto is_index = [](double value) { return value >= 0 && value == std::floor(value); };
  const bool is_cell = is_index(point.first) && is_index(point.second);
  if (point.kind == PointKind::cell && !is_cell) {
    return "rows and columns are whole numbers, counted from 0";
  }
  if (point.kind == PointKind::bare && !is_cell) {
    return "rows and columns are whole numbers, counted from 0; for coordinates write xy:X,Y or "
           "lonlat:LON,LAT";
  }
  if (point.kind == PointKind::lonlat &&
      (std::abs(point.first) > 360 || std::abs(point.second) > 90)) {
    return "longitude comes first and is at most 360 degrees, then latitude, at most 90";
  }
  return "";
}

GivenSource read_source(std::string_view text) {
  using Kind = GivenSource::Kind;
  if (equal_ignoring_case(trim(text), "edge")) return {Kind::edge};
  if (equal_ignoring_case(trim(text), "nodata")) return {Kind::nodata};
  if (take_prefix(text, "mask:")) {
    if (text.empty()) throw InputError("mask: needs a file after it, as in mask:sea.tif");
    return {.kind = Kind::mask, .mask = std::string(text)};
  }
  if (take_prefix(text, "nodata:")) return {Kind::sea, read_point(text)};
  std::error_code ignored;
  const std::string_view file = text.substr(0, text.find('|'));  // A layer's name may follow.
  if (!parse_point(text) && (std::filesystem::exists(file, ignored) || file.starts_with("/vsi"))) {
    return {.kind = Kind::shapes, .mask = std::string(text)};
  }
  const std::string expected = fmt::format(
      "a source, and no file has that name; write edge, nodata, nodata:POINT, mask:FILE, a vector "
      "file, {}",
      kPointForms);
  return {Kind::point, require_point(text, expected)};
}

bool is_meant_as_source(std::string_view text) {
  if (equal_ignoring_case(text, "edge") || equal_ignoring_case(text, "nodata")) return true;
  const auto begins_it = [&text](std::string_view prefix) { return take_prefix(text, prefix); };
  return std::any_of(kPointPrefixes.begin() + 1, kPointPrefixes.end(), begins_it) ||
         begins_it("mask:") || begins_it("nodata:") || parse_point(text).has_value();
}

}  // namespace quintet::notation
