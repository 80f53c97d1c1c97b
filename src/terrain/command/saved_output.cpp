#include "terrain/command/saved_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <system_error>

#include "common/text/encoding.hpp"
#include "terrain/command/loading.hpp"

namespace quintet::cli {
namespace {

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
  const raster::Affine expected =
      kept ? layout.transform->facing_like(*kept, layout.size()) : raster::Affine();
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

}  // namespace

std::string saved_output_path(const Claim& result, const std::string& name) {
  std::error_code ignored;
  const std::string path = saved_path(std::filesystem::path(result.value("folder", "")) / name);
  return name != "-" && std::filesystem::exists(path, ignored) ? path : saved_path(name);
}

SavedOutput read_saved_output(const Claim& result, const std::string& name, const Grid& grid,
                              const Control& control) {
  const std::string path = saved_output_path(result, name);
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) {
    throw IoError(fmt::format("the result's file {} is gone", notation::quote(path)));
  }
  const SavedGrid file(load_grid_file(path, {}, {}), control);
  if (file.grid().shape() != grid.shape()) {
    throw check::Fault("the result's file has another shape than the grid");
  }
  const auto& given = grid.layout().transform;
  const auto& kept = file.grid().layout().transform;
  SavedOutput output{.cells = file.plain().heights,
                     .units = file.units(),
                     .turned_over = given && kept && given->is_south_up() != kept->is_south_up(),
                     .placing = check_georeferencing(file.grid(), grid, path)};
  const auto [rows, columns] = grid.shape();
  for (std::size_t row = 0; output.turned_over && row < rows / 2; ++row) {
    long double* const upper = &output.cells[row * columns];
    std::swap_ranges(upper, upper + columns, &output.cells[(rows - 1 - row) * columns]);
  }
  return output;
}

}  // namespace quintet::cli
