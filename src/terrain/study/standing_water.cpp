#include "terrain/study/standing_water.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "common/text/text.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/typed_row.hpp"

namespace quintet::study {
namespace {

/// The wettest day on record brought under 2 m.
constexpr double kMostMetresInAStorm = 2;

bool has_narrow_depths(terrain::CellType type) {
  return terrain::depth_type(type) == terrain::CellType::float32;
}

/// The double that is printed with the same digits as `level`.
double as_printed(const terrain::Height& level, notation::Units units = {}) {
  return static_cast<double>(
      notation::parse_level(notation::level_text(level, units)).value_or(NAN));
}

double greatest_cell(const terrain::GridView& cells, double scale) {
  double greatest = -std::numeric_limits<double>::infinity();
  const auto search = [&]<class Number>(Number) {
    for (std::size_t row = 0; row < cells.shape().rows; ++row) {
      const terrain::TypedRow<Number> line(cells, row);
      for (std::size_t i = 0; i < cells.shape().columns; ++i) {
        if (line.has_data(i)) greatest = std::max(greatest, scale * static_cast<double>(line[i]));
      }
    }
  };
  std::visit(search, terrain::zero_of(cells.encoding().type));
  return greatest;
}

}  // namespace

terrain::RunoffRules runoff_rules(const GroundSizes& ground, notation::Units units,
                                  terrain::Outlets outlets, terrain::Neighbors neighbors,
                                  terrain::Sources sinks) {
  return {outlets, neighbors, std::move(sinks), ground.sizes, ground.areas, std::abs(units.scale)};
}

double read_depth(std::string_view text) {
  try {
    if (const Extent length = read_length(text); !length.in_cells) return length.amount;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the message below suits better.
  }
  throw InputError(
      fmt::format("{} is not a depth such as 30mm, 20cm or 0.5m", notation::quote(text)));
}

LeastHollow read_least_hollow(GivenSize depth, GivenSize area, GivenSize volume) {
  const auto read = [](GivenSize given, auto reader) {
    try {
      return reader(given.text);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", given.option, error.what()));
    }
  };
  return {read(depth, read_depth), read(area, read_area), read(volume, read_volume).amount};
}

terrain::HollowFilter hollow_filter(const LeastHollow& least, const GroundSizes& ground,
                                    terrain::CellType type) {
  constexpr double kJustUnder = 1 - 1e-12;
  const double for_depth =
      has_narrow_depths(type) ? 1 - double{std::numeric_limits<float>::epsilon()} / 2 : kJustUnder;
  const double cells = std::min(std::ceil(least.area.amount), 0x1p63);
  return {.max_depth = least.depth / ground.height_unit * for_depth,
          .cells = least.area.in_cells ? static_cast<std::uint64_t>(cells) : 0,
          .area = least.area.in_cells ? 0 : least.area.amount * kJustUnder,
          .volume = least.volume / ground.height_unit * kJustUnder};
}

void warn_if_none_listed(const terrain::Hollows& found, const LeastHollow& least,
                         const Control& control) {
  if (!found.table().empty() || least.depth + least.area.amount + least.volume == 0) return;
  control.warn("no hollow has the least depth, area and volume that were asked for");
}

Point pour_position(const Placement& placement, terrain::Cell cell) {
  return placement.transform ? placement.to_map(centre_of(cell)) : centre_of(cell);
}

double HollowRows::level_of(const terrain::Hollow& hollow) const {
  return as_printed(hollow.level, units);
}

std::vector<Column> HollowRows::columns() {
  using enum Column::Type;
  return {{"id", integer},  {"level", real},  {"max_depth", real},      {"cells", integer},
          {"area", real},   {"volume", real}, {"pour_row", integer},    {"pour_col", integer},
          {"pour_x", real}, {"pour_y", real}, {"catchment_area", real}, {"downstream", integer}};
}

std::vector<Value> HollowRows::values(std::size_t id) const {
  const terrain::Hollow& hollow = hollows.table()[id - 1];
  const auto whole = [](std::uint64_t number) { return static_cast<std::int64_t>(number); };
  const Point pour = pour_position(placement, hollow.pour);
  const auto narrow_depth = static_cast<float>(hollow.max_depth);
  const bool is_narrow =
      has_narrow_depths(terrain::type_of(hollow.level)) && std::isfinite(narrow_depth);
  std::vector<Value> row{whole(id),
                         level_of(hollow),
                         is_narrow ? as_printed(narrow_depth) : hollow.max_depth,
                         whole(hollow.cells),
                         hollow.area,
                         hollow.volume * height_unit,
                         whole(hollow.pour.row),
                         whole(hollow.pour.column),
                         pour.x,
                         pour.y,
                         hollow.catchment_area};
  Value& downstream = row.emplace_back();
  if (hollow.downstream != 0) downstream = whole(hollow.downstream);
  return row;
}

void HollowRows::for_each_window(const TakeIds& take, const Control& control) const {
  constexpr terrain::Shape kWindow{256, 2048};
  std::vector<std::uint32_t> ids;
  for (const terrain::Window& window : terrain::cut({{}, placement.shape}, kWindow)) {
    control.throw_if_cancelled();
    ids.resize(window.shape.cells());
    hollows.label(window, ids);
    take(window, ids);
  }
}

terrain::Rainfall even_rain(std::string_view given, const GroundSizes& ground,
                            const Control& control) {
  const double metres = read_depth(given);
  if (ground.in_metres && metres > kMostMetresInAStorm && notation::parse_level(given)) {
    control.warn(fmt::format("the rain is {0} metres deep; for millimetres, write {0}mm", given));
  }
  return {metres / ground.height_unit};
}

terrain::Rainfall mapped_rain(const terrain::GridView& cells, notation::Units units,
                              std::string_view unit_name, std::string_view option,
                              const GroundSizes& ground, const Control& control) {
  const std::optional<double> unit = metres_in_height_unit(unit_name);
  if (!unit && !unit_name.empty()) {
    control.warn(fmt::format("the rain is in {}, which is taken for metres; {} names another unit",
                             notation::quote(unit_name), option));
  } else if (const double most = greatest_cell(cells, units.scale) + units.offset;
             !unit && ground.in_metres && most > kMostMetresInAStorm) {
    control.warn(fmt::format(
        "the rain names no unit, so it is taken for up to {:.4g} metres; {} names another unit",
        most, option));
  }
  const double factor = unit.value_or(1) / ground.height_unit;
  return {units.offset * factor, cells, units.scale * factor};
}

terrain::WaterBalance settle_rain(const terrain::GridView& grid, const terrain::Rainfall& rainfall,
                                  void* depths, const terrain::RunoffRules& rules,
                                  const GroundSizes& ground, std::uint64_t memory,
                                  const Control& control) {
  const auto [fallen, held, lost] = terrain::rain(grid, rainfall, depths, rules, memory, control);
  return {fallen * ground.height_unit, held * ground.height_unit, lost * ground.height_unit};
}

}  // namespace quintet::study
