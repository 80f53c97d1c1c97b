#include "terrain/command/route_file.hpp"

#include "terrain/command/geojson.hpp"
#include "terrain/command/places.hpp"
#include "terrain/text/overview.hpp"

namespace quintet::cli {
namespace {

raster::Schema route_schema(const std::string& path) {
  constexpr auto kInteger = study::Column::Type::integer;
  if (raster::names_plain_table(path)) {
    return {.columns = {{"row", kInteger}, {"col", kInteger}, {"x"}, {"y"}}};
  }
  return {raster::Schema::Shapes::lines,
          {{"level"},
           {"cells", kInteger},
           {"pass_row", kInteger},
           {"pass_col", kInteger},
           {"spill_row", kInteger},
           {"spill_col", kInteger}}};
}

study::Value count_value(std::uint64_t count) { return static_cast<std::int64_t>(count); }

}  // namespace

RouteFile::RouteFile(const std::string& path, raster::OutputSet& files) {
  if (may_name_geojson(path)) {
    geojson_ = &files.add_file("route", path);
  } else {
    other_ = &files.add_vector("route", path, route_schema(path));
  }
}

void RouteFile::write(const Grid& grid, const std::optional<terrain::Crossing>& crossing,
                      terrain::Cell spill, const Control& control) const {
  if (geojson_ != nullptr) {
    return write_route(*geojson_, placement_of(grid), grid.units(), crossing, control);
  }
  if (!crossing) return;
  if (!other_->wants_geometry()) {
    const raster::Affine transform = grid.layout().transform.value_or(raster::Affine());
    for (const terrain::Cell cell : crossing->route) {
      const raster::Point place = transform.to_map(study::centre_of(cell));
      other_->write({{count_value(cell.row), count_value(cell.column), place.x, place.y}});
    }
    return;
  }
  study::Line line;
  for (const terrain::Cell cell : crossing->route) line.push_back(study::centre_of(cell));
  if (line.size() == 1) line.push_back(line.front());  // A line needs two points.
  const long double level =
      notation::parse_level(notation::level_text(crossing->level, grid.units()))
          .value_or(notation::widened(crossing->level) * grid.units().scale);
  other_->write({{static_cast<double>(level), count_value(crossing->route.size()),
                  count_value(crossing->pass.row), count_value(crossing->pass.column),
                  count_value(spill.row), count_value(spill.column)},
                 {.lines = {std::move(line)}}});
}

}  // namespace quintet::cli
