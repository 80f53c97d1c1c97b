#include "terrain/command/drain_inputs.hpp"

#include <algorithm>

#include "terrain/command/places.hpp"

namespace quintet::cli {
namespace {

std::optional<Grid> load_weights(const Grid& grid, const DrainOptions& options,
                                 const Control& control) {
  if (options.weight == "cells" || options.weight == "area") return std::nullopt;
  Grid weights = load_grid_file(options.weight, {.memory = options.grid.memory}, control);
  require_same_map(weights, grid, "weight");
  return weights;
}

}  // namespace

DrainInputs::DrainInputs(const Operands& operands, const DrainOptions& options,
                         const Control& control)
    : grid(load_grid(operands, options.grid, control)),
      ground(ground_sizes_of(grid, control)),
      weights(load_weights(grid, options, control)),
      sinks(grid, options.sinks, "--sink", terrain::Neighbors::eight, options.grid.memory, control),
      gauges(place_gauges(grid, options.gauges, control)) {}

std::vector<std::filesystem::path> DrainInputs::files() const {
  std::vector<std::filesystem::path> all = grid.files();
  if (weights) std::ranges::copy(weights->files(), std::back_inserter(all));
  std::ranges::copy(sinks.files(), std::back_inserter(all));
  std::ranges::copy(gauges.files, std::back_inserter(all));
  return all;
}

double DrainInputs::seconds_reading() const {
  return grid.seconds_reading() + (weights ? weights->seconds_reading() : 0) +
         sinks.seconds_reading();
}

Json::Members DrainInputs::record(const DrainOptions& options) const {
  Json::Members input = grid.record();
  input.insert(input.end(),
               {{"directions", options.holds_directions},
                {"codes", options.codes},
                {"outlets", options.outlets},
                {"weight", weights ? Json::object(weights->record()) : Json(options.weight)},
                {"threshold", options.threshold},
                {"gauge", Json::array_of(gauges.cells, cell_json)},
                {"snap", options.snap}});
  if (!sinks.empty()) input.emplace_back("sink", sinks.record());
  record_ground(grid, ground, input);
  return input;
}

}  // namespace quintet::cli
