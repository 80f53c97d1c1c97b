#include "terrain/command/saved_runoff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "terrain/command/loading.hpp"
#include "terrain/command/saved_sources.hpp"
#include "terrain/study/choices.hpp"

namespace quintet::cli {

bool is_claimed(const Claim& claimed, long double right, long double margin) {
  return claimed.is_number() && std::abs(claimed.get<double>() - right) <= margin;
}

SavedRunoff::SavedRunoff(const Claim& saved_result, const Control& given_control)
    : result(saved_result),
      input(result.at("input")),
      control(given_control),
      saved(input, control),
      ground(saved_ground(saved, input)),
      catchment{saved.plain(), claimed_neighbors(input)} {
  const std::string name = input.at("outlets");
  if (std::ranges::count(study::kOutletNames, name) == 0)
    throw check::Fault("outlets names no rule");
  const auto& plain = saved.plain();
  if (input.contains("sink")) {
    catchment.outlets = saved_source_cells(saved, input["sink"], catchment.neighbors, control);
  }
  const auto drains = study::choice_named<check::Drains>(study::kOutletNames, name);
  std::ranges::copy(shore_cells(plain, drains, catchment.neighbors),
                    std::back_inserter(catchment.outlets));
  std::ranges::copy(check::edge_cells(plain.rows, plain.columns),
                    std::back_inserter(catchment.outlets));
  for (std::size_t row = 0; row < plain.rows; ++row) {
    const auto [width, height, skew] = ground.sizes[ground.is_uniform() ? 0 : row];
    catchment.spacings.push_back({width, height, skew});
    catchment.areas.push_back(ground.area_in_row(row));
  }
}

long double SavedRunoff::scale() const { return std::abs(saved.units().scale); }

std::string SavedRunoff::path_of(const std::string& name) const {
  std::error_code ignored;
  const std::string path = saved_path(std::filesystem::path(result.value("folder", "")) / name);
  return std::filesystem::exists(path, ignored) ? path : saved_path(name);
}

std::vector<long double> SavedRunoff::cells_of(const Claim& grid) const {
  const SavedGrid cells = grid.is_string()
                              ? SavedGrid(load_grid_file(path_of(grid), {}, {}), control)
                              : SavedGrid(Claim{{"grid", grid}}, control);
  if (cells.grid().shape() == saved.grid().shape()) return cells.plain().heights;
  throw check::Fault("the result has another shape than the grid");
}

std::string SavedRunoff::cell_text(std::size_t cell) const {
  return fmt::format("cell [{}, {}]", cell / saved.plain().columns, cell % saved.plain().columns);
}

}  // namespace quintet::cli
