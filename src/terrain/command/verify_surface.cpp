// Verifies flood and fill: a plain Priority-Flood works the grid out again.

#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "common/text/encoding.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/loading.hpp"
#include "terrain/command/saved_output.hpp"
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

check::Verdict compare_written(const SavedGrid& saved, const ExpectedSurface& expected,
                               const Claim& result, const Control& control) {
  const SavedOutput out = read_saved_output(result, result.at("answer"), saved.grid(), control);
  const notation::Units units = expected.depths ? notation::Units{} : saved.units();
  if (!raster::is_kept_as_text(units.scale, out.units.scale) ||
      !raster::is_kept_as_text(units.offset, out.units.offset)) {
    throw check::Fault("the result's file has another scale or offset than it should");
  }
  // A format of text holds a float32 by its shortest digits.
  const bool narrow = saved.type() == terrain::CellType::float32;
  require_every_cell(saved, expected, [&](std::size_t i, long double right) {
    const long double cell = out.cells[i];
    if (expected.depths || std::isnan(right)) return is_same_depth(saved, cell, right);
    return narrow ? static_cast<float>(cell) == right : cell == right;
  });
  return out.placing;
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
