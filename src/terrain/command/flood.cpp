#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/command/solver.hpp"
#include "common/text/encoding.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/options.hpp"
#include "terrain/command/reasons.hpp"
#include "terrain/command/sources.hpp"
#include "terrain/command/surface.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/sources.hpp"
#include "terrain/text/grid.hpp"
#include "terrain/text/scenes.hpp"

namespace quintet::cli {
namespace {

std::vector<notation::GivenSource> flood_sources_option(const Arguments& arguments) {
  if (!arguments.has("--from")) {
    arguments.fail(
        "flood needs --from SOURCE: edge, nodata, mask:FILE, or a point such as cell:0,0");
  }
  std::vector<notation::GivenSource> sources;
  try {
    for (const std::string& word : arguments.values("--from")) {
      sources.push_back(notation::read_source(word));
    }
  } catch (const InputError& error) {
    arguments.fail(fmt::format("--from: {}", error.what()));
  }
  return sources;
}

std::optional<raster::Number> flood_level_option(const Arguments& arguments) {
  const auto text = arguments.value("--level");
  if (!text) return std::nullopt;
  if (const auto level = notation::parse_level(notation::Text(*text).view())) return level;
  arguments.fail(fmt::format("--level takes a number, not {}", notation::quote(*text)));
}

/// Readers of JSON keep a double or a whole number of 64 bits, so any other level is a string.
Json flood_level_json(raster::Number level) {
  const std::string text = notation::number_text(level);
  const bool whole = level == std::trunc(level) && level >= INT64_MIN && level <= UINT64_MAX;
  const bool kept = whole || text == notation::level_text(static_cast<double>(level));
  return kept ? Json::raw(text) : Json(text);
}

class FloodSolver final : public Solver {
 public:
  explicit FloodSolver(const Arguments& arguments)
      : options_(grid_options(arguments)),
        neighbors_(chosen_neighbors(arguments)),
        sources_(flood_sources_option(arguments)),
        level_(flood_level_option(arguments)),
        creation_options_(arguments.values("--co")) {}

  Report solve(const Operands& operands, const Request& request) override {
    const Control& control = request.control;
    const SurfaceOperands given = split_surface_operands(operands);
    const Grid grid = load_grid(given.grid, options_, control);
    const FloodSources sources(grid, sources_, options_.memory, control);
    SurfaceTask task{grid, given.out, creation_options_,
                     plan_picture(grid, options_, request, given.out, sources.masks())};
    if (level_) task.depths.emplace(grid.layout(), level_);
    for (const Grid& mask : sources.masks()) task.masks.push_back(&mask);
    const std::string nothing_reached = study::nothing_flooded("--from");
    task.format = options_.format;
    task.nothing_reached = nothing_reached;
    if (wants_reasons(request)) {
      task.scene = notation::flood_scene(site_of(grid, request), sources.plain().cells, level_);
      task.scene->no_data_is_sea = sources.plain().nodata;
    }
    task.solve = [&](std::uint64_t memory, const terrain::GridWriter& write) {
      terrain::GridReader reader = grid.reader(control);
      if (!sources.masks().empty()) {
        reader.read_sources = [&](const auto&... window) { sources.read_masks(window...); };
      }
      return terrain::flood(reader, memory, write, sources.plain(), neighbors_, control);
    };
    Report report = make_surface(task, request);
    if (request.json) report.input.emplace_back("from", sources.record());
    report.input.emplace_back("neighbors", static_cast<int>(neighbors_));
    report.input.emplace_back("level", level_ ? flood_level_json(*level_) : Json());
    return report;
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }
  [[nodiscard]] bool draws_png() const override { return true; }

 private:
  GridOptions options_;
  terrain::Neighbors neighbors_;
  std::vector<notation::GivenSource> sources_;
  std::optional<raster::Number> level_;
  std::vector<std::string> creation_options_;
};

}  // namespace

Command flood_command() {
  return {
      .name = "flood",
      .summary = "Give each cell of a grid the level at which rising water first reaches it",
      .usage = {"GRID [OUT] --from SOURCE..."},
      .description =
          std::string("The swim answer for every cell at once. SOURCE is a POINT, edge (the grid's "
                      "rim), nodata (cells beside no data, as along a masked sea) or mask:FILE "
                      "(cells that are not 0 there). Cells never reached are no data.\n")
              .append(kGridHelp)
              .append("\n")
              .append(kPointHelp)
              .append("\n")
              .append(kOutHelp),
      .options = with_grid_options({
          {.name = "--from",
           .value = "SOURCE",
           .help = "Where the water comes from; takes several",
           .repeats = true,
           .is_further_value = notation::is_meant_as_source},
          {"--level", "H", "Give the depth at level H instead, with dry cells no data"},
          neighbors_option(study::kFloodNeighbors),
          format_option(),
          creation_option(),
      }),
      .examples = {{"quintet flood '[[1,3,2,5]]' --from 0,0", "[[1,3,3,5]]"},
                   {"quintet flood coast.tif depth.tif --from nodata --level 2.5", ""}},
      .stops_cleanly = true,
      .run = run_solver<FloodSolver>,
      .verify = verify_flood,
  };
}

}  // namespace quintet::cli
