#include "terrain/command/runoff_job.hpp"

#include "terrain/command/places.hpp"
#include "terrain/command/reasons.hpp"
#include "terrain/command/scene_marks.hpp"
#include "terrain/gis/offline.hpp"
#include "terrain/study/choices.hpp"

namespace quintet::cli {

std::vector<Option> with_runoff_options(std::vector<Option> own) {
  own.insert(own.end(), {neighbors_option(study::kFillNeighbors), outlets_option(), sink_option(),
                         format_option(), creation_option()});
  return with_grid_options(std::move(own));
}

RunoffOptions::RunoffOptions(const Arguments& arguments)
    : grid(grid_options(arguments)),
      neighbors(chosen_neighbors(arguments)),
      outlets(*arguments.value("--outlets")),
      sinks(given_sources(arguments, "--sink")),
      creation_options(arguments.values("--co")) {}

RunoffJob::RunoffJob(const RunoffOptions& chosen, const Operands& operands, const Request& wanted)
    : options(chosen),
      request(wanted),
      given(split_surface_operands(operands)),
      grid(load_grid(given.grid, options.grid, request.control)),
      memory(plan_picture(grid, options.grid, request, given.out)),
      ground(ground_sizes_of(grid, request.control)),
      sinks(grid, options.sinks, "--sink", options.neighbors, memory, request.control) {}

raster::OutputSet& RunoffJob::begin_files(const std::vector<std::filesystem::path>& more_inputs) {
  std::vector<std::filesystem::path> inputs = grid.files();
  std::ranges::copy(sinks.files(), std::back_inserter(inputs));
  std::ranges::copy(more_inputs, std::back_inserter(inputs));
  if (options.grid.picture) raster::require_not_input(*options.grid.picture, inputs);
  return files.emplace(grid.frame(), request.overwrite, std::move(inputs), request.control);
}

raster::Output& RunoffJob::add_raster(const std::string& role, const std::string& path,
                                      terrain::CellType type, raster::Number nodata,
                                      const std::string& format) {
  raster::forbid_sockets();
  raster::Output& output = files.value().add_raster(
      role, path,
      {.shape = grid.shape(), .type = type, .nodata = nodata, .transform = grid.layout().transform},
      {.creation_options = options.creation_options, .memory = memory.spare(), .format = format});
  memory = memory.leaving_for(output);
  return output;
}

terrain::RunoffRules RunoffJob::rules(terrain::Sources given_sinks) const {
  return study::runoff_rules(
      ground, grid.units(),
      study::choice_named<terrain::Outlets>(study::kOutletNames, options.outlets),
      options.neighbors, std::move(given_sinks));
}

void RunoffJob::show(notation::WaterScene& scene, Report& report) const {
  mark_sources(grid, sinks, scene);
  mark_earthworks(grid, scene);
  add_reasons(grid, scene, request, report);
}

void RunoffJob::finish(Report& report) {
  report.counters.emplace_back("cells", grid.shape().cells());
  if (request.json) {
    Json::Members input = grid.record();
    record_ground(grid, ground, input);
    input.emplace_back("neighbors", static_cast<int>(options.neighbors));
    input.emplace_back("outlets", options.outlets);
    if (!sinks.empty()) input.emplace_back("sink", sinks.record());
    report.input.insert(report.input.begin(), input.begin(), input.end());
    report.witness.emplace_back("units", units_json(ground));
  }
  memory.release_to_gdal();
  files.value().commit();
}

}  // namespace quintet::cli
