// Verifies flood and fill: a plain Priority-Flood works the grid out again.

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <functional>

#include "common/text/encoding.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/loading.hpp"
#include "terrain/command/saved_sources.hpp"
#include "terrain/command/verify_stages.hpp"

namespace quintet::cli {
namespace {

using PlainCells = std::vector<long double>;

/// What each cell of a result should be.
struct ExpectedSurface {
  PlainCells cells;  // On the scale of `SavedGrid::plain`, or depths in real units.
  bool depths = false;
};

ExpectedSurface depths_under(const SavedGrid& saved, PlainCells levels,
                             std::optional<long double> line) {
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const long double surface = line.value_or(levels[i]);
    const long double ground = saved.plain().heights[i];
    const long double depth =
        surface == ground ? 0 : (surface - ground) * std::abs(saved.units().scale);
    levels[i] = levels[i] <= surface ? depth : NAN;
  }
  return {std::move(levels), true};
}

template <class Real>
bool is_within_one_step(long double claimed, long double depth) {
  const auto right = static_cast<Real>(depth);
  return std::nextafter(static_cast<Real>(claimed), right) == right;
}

/// Depths are rounded to their type, and one too great for it is infinite.
bool is_same_depth(const SavedGrid& saved, long double claimed, long double depth) {
  if (std::isnan(depth)) return std::isnan(claimed);
  const bool narrow =
      saved.type() == terrain::CellType::float32 || terrain::size_of(saved.type()) <= 2;
  return (narrow ? is_within_one_step<float> : is_within_one_step<double>)(claimed, depth);
}

void require_every_cell(const SavedGrid& saved, const ExpectedSurface& expected,
                        const std::function<bool(std::size_t, long double)>& matches) {
  for (std::size_t i = 0; i < expected.cells.size(); ++i) {
    const long double cell = expected.cells[i];
    if (matches(i, cell)) continue;
    const std::string right = expected.depths && !std::isnan(cell)
                                  ? notation::level_text(static_cast<double>(cell))
                                  : saved.written(cell).dump();
    throw check::Fault(fmt::format("cell [{}, {}] should be {}", i / saved.plain().columns,
                                   i % saved.plain().columns, right));
  }
}

void compare_printed(const SavedGrid& saved, const ExpectedSurface& expected, const Claim& rows) {
  const std::size_t columns = saved.plain().columns;
  const auto is_row = [&](const Claim& row) { return row.is_array() && row.size() == columns; };
  if (claimed_list(rows, "the answer").size() != saved.plain().rows ||
      !std::all_of(rows.begin(), rows.end(), is_row)) {
    throw check::Fault("the answer has another shape than the grid");
  }
  require_every_cell(saved, expected, [&](std::size_t i, long double right) {
    const Claim& cell = rows[i / columns][i % columns];
    if (!expected.depths || std::isnan(right)) return cell == saved.written(right);
    if (!cell.is_number()) return cell == "inf" && is_same_depth(saved, INFINITY, right);
    return is_same_depth(saved, cell.get<double>(), right);
  });
}

/// Formats that know only north-up turn a south-up grid over.
bool is_turned_over(const Grid& out, const Grid& grid) {
  const auto& given = grid.layout().transform;
  const auto& kept = out.layout().transform;
  return given && kept && (given->terms[5] > 0) != (kept->terms[5] > 0);
}

/// A format may word a system in its own way, so two that put a point in one place agree.
bool agree_on_the_ground(raster::Reader& first, raster::Reader& second, raster::Point point) try {
  constexpr double kDegreesInAMetre = 1e-5;
  raster::Point other = point;
  first.to_lonlat({&point, 1});
  second.to_lonlat({&other, 1});
  return std::hypot(point.x - other.x, point.y - other.y) < kDegreesInAMetre;
} catch (const InputError&) {
  return false;
}

check::Verdict check_georeferencing(const Grid& out, const Grid& grid, const std::string& path) {
  const raster::Layout& layout = grid.layout();
  const auto& kept = out.layout().transform;
  if (!layout.transform) {
    if (!kept || grid.raster() != nullptr) return {};
    return {.unchecked = {"where the result's file lies, since the input records cells alone"}};
  }
  raster::Affine expected = *layout.transform;
  if (is_turned_over(out, grid)) {
    expected.terms[3] += expected.terms[5] * layout.size().y;
    expected.terms[5] = -expected.terms[5];
  }
  if (!kept || !expected.matches(*kept, layout.size())) {
    throw check::Fault("the result's file does not lie where the grid does");
  }
  if (grid.raster()->has_crs() && !out.raster()->has_crs()) {
    const std::string extension = std::filesystem::path(path).extension();
    if (extension.empty() || notation::equal_ignoring_case(extension.substr(0, 4), ".tif")) {
      throw check::Fault("the result's file has lost the grid's coordinate system");
    }
    return {.checked = {"the result's file has the grid's coordinates"},
            .unchecked = {"its coordinate system, since the file names none"}};
  }
  if (!out.raster()->shares_crs_with(*grid.raster()) &&
      !agree_on_the_ground(*out.raster(), *grid.raster(), expected.to_map({0.5, 0.5}))) {
    throw check::Fault("the result's file has another coordinate system than the grid");
  }
  return {.checked = {"the result's file has the grid's georeferencing"}};
}

check::Verdict compare_written(const SavedGrid& saved, const ExpectedSurface& expected,
                               const Claim& result, const Control& control) {
  const std::string written = result.at("answer");
  std::error_code ignored;
  std::string path = saved_path(std::filesystem::path(result.value("folder", "")) / written);
  if (!std::filesystem::exists(path, ignored)) path = saved_path(written);
  if (!std::filesystem::exists(path, ignored)) {
    throw IoError(fmt::format("the result's file {} is gone", notation::quote(path)));
  }
  const SavedGrid out(load_grid_file(path, {}, {}), control);
  if (out.grid().shape() != saved.grid().shape())
    throw check::Fault("the result's file has another shape than the grid");
  const notation::Units units = expected.depths ? notation::Units{} : saved.units();
  // Some formats keep these two as text, to fewer digits than a double has.
  const auto near = [](double a, double b) { return std::abs(a - b) <= 1e-12 * std::abs(a); };
  if (!near(units.scale, out.units().scale) || !near(units.offset, out.units().offset)) {
    throw check::Fault("the result's file has another scale or offset than it should");
  }
  // A format of text holds a float32 by its shortest digits.
  const bool narrow = saved.type() == terrain::CellType::float32;
  check::Verdict placed = check_georeferencing(out.grid(), saved.grid(), path);
  const bool flipped = is_turned_over(out.grid(), saved.grid());
  const std::size_t last_row = out.plain().rows - 1;
  const std::size_t columns = out.plain().columns;
  require_every_cell(saved, expected, [&](std::size_t i, long double right) {
    const std::size_t row = flipped ? last_row - i / columns : i / columns;
    const long double cell = out.plain().heights[row * columns + i % columns];
    if (expected.depths || std::isnan(right)) return is_same_depth(saved, cell, right);
    return narrow ? static_cast<float>(cell) == right : cell == right;
  });
  return placed;
}

check::Verdict compare_surface(const SavedGrid& saved, const ExpectedSurface& expected,
                               const Claim& result, const Control& control) {
  check::Verdict verdict;
  if (result.at("answer").is_string()) {
    verdict = compare_written(saved, expected, result, control);
  } else {
    compare_printed(saved, expected, result["answer"]);
  }
  verdict.checked.insert(verdict.checked.begin(),
                         fmt::format("a plain Priority-Flood gives the same {} in {}",
                                     expected.depths ? "depth" : "level",
                                     notation::counted(expected.cells.size(), "cell")));
  return verdict;
}

}  // namespace

check::Verdict verify_flood(const Claim& result, const Control& control) {
  const Claim& input = result.at("input");
  const SavedGrid saved(input, control);
  const int neighbors = claimed_neighbors(input);
  const SavedSources sources = saved_sources(saved, input.at("from"), neighbors, control);
  const PlainCells levels = check::flood_levels(saved.plain(), sources.cells, neighbors);
  const bool has_table = result.contains("table") || input.contains("levels");
  check::Verdict verdict;
  if (!has_table || !result.at("answer").is_null()) {
    const Claim& level = input.at("level");
    verdict = compare_surface(
        saved,
        level.is_null() ? ExpectedSurface{levels}
                        : depths_under(saved, levels, saved.plain_level(claimed_level(level))),
        result, control);
  }
  if (has_table) verify_stages(saved, result, levels, sources.sea, verdict);
  return verdict;
}

check::Verdict verify_fill(const Claim& result, const Control& control) {
  const Claim& input = result.at("input");
  const SavedGrid saved(input, control);
  const Claim& outlets = input.at("outlets");
  if (outlets != "nodata" && outlets != "outer-nodata" && outlets != "edge")
    throw check::Fault("outlets names no rule");
  const auto drains = outlets == "nodata" ? check::Drains::nodata
                      : outlets == "edge" ? check::Drains::edge
                                          : check::Drains::outer_nodata;
  const int neighbors = claimed_neighbors(input);
  const PlainCells levels = check::fill_levels(
      saved.plain(), drains, neighbors,
      saved_source_cells(saved, input.value("sink", Claim::array()), neighbors, control));
  check::Verdict verdict =
      compare_surface(saved,
                      input.at("depth").get<bool>() ? depths_under(saved, levels, std::nullopt)
                                                    : ExpectedSurface{levels},
                      result, control);
  if (result.contains("volume")) verify_filled_water(saved, result, levels, verdict);
  return verdict;
}

}  // namespace quintet::cli
