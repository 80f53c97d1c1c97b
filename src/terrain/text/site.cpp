#include "terrain/text/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace quintet::notation {

std::string rounded_text(double value, int digits) {
  const double size = std::abs(value);
  if (size == 0) return "0";
  if (!(size >= 1e-5 && size < 1e15)) return fmt::format("{:.{}g}", value, digits);
  const int decimals = std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(size))));
  std::string text = fmt::format("{:.{}f}", size, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  for (std::size_t end = std::min(text.find('.'), text.size()); end > 3;)
    text.insert(end -= 3, ",");
  return value < 0 ? '-' + text : text;
}

void Site::measure(const study::GroundSizes& ground) {
  areas = ground.areas;
  in_metres = ground.in_metres;
  metres_per_height = ground.height_unit;
  if (!in_metres && metres_per_height == 1) return;  // Nothing says that the numbers are metres.
  for (const char* const name : {"m", "ft", "us-ft", "dm", "cm", "mm"}) {
    if (study::metres_in_height_unit(name) == metres_per_height) height_unit = name;
  }
}

std::string Site::height_text(double height) const {
  return rounded_text(height, 6) + (height_unit.empty() ? "" : " " + height_unit);
}

std::string Site::area_text(double area) const {
  if (!in_metres) return rounded_text(area, 4);
  if (area >= 1e12) return rounded_text(area / 1e12, 4) + " million km²";
  if (area >= 1e6) return rounded_text(area / 1e6, 4) + " km²";
  return area >= 1e4 ? rounded_text(area / 1e4, 4) + " ha" : rounded_text(area, 4) + " m²";
}

std::string Site::volume_text(double volume) const {
  if (!in_metres) return rounded_text(volume, 4);
  if (volume >= 1e9) return rounded_text(volume / 1e9, 4) + " km³";
  if (volume >= 1e6) return rounded_text(volume / 1e6, 4) + " million m³";
  return rounded_text(volume, 4) + " m³";
}

std::string Site::place_text(terrain::Cell cell) const {
  if (!placement.transform) return "";
  const raster::Point own = placement.to_map(
      {static_cast<double>(cell.column) + 0.5, static_cast<double>(cell.row) + 0.5});
  std::string xy = fmt::format("xy:{:.10g},{:.10g}", own.x, own.y);
  if (!placement.to_lonlat) return xy;
  try {
    const raster::Point place = study::positions_of(placement, {&cell, 1}).front();
    const std::string lonlat = fmt::format("lonlat:{:.6f},{:.6f}", place.x, place.y);
    return placement.geographic ? lonlat : fmt::format("{}  {}", xy, lonlat);
  } catch (const InputError&) {
    return xy;  // A local system has no longitudes.
  }
}

}  // namespace quintet::notation
