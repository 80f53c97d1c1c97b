#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/command/solver.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/flood_tables.hpp"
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
        "flood needs --from SOURCE: edge, nodata, mask:FILE, a vector file, or a point such as "
        "cell:0,0");
  }
  return given_sources(arguments, "--from");
}

/// Otherwise the 1 of `--level 0.5 1` would be taken for OUT.
bool is_further_level(std::string_view word) { return notation::parse_level(word).has_value(); }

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
        levels_(arguments),
        creation_options_(arguments.values("--co")) {}

  Report solve(const Operands& operands, const Request& request) override {
    const Control& control = request.control;
    const SurfaceOperands given = split_surface_operands(operands);
    const Grid grid = load_grid(given.grid, options_, control);
    const PlacedSources sources(grid, sources_, "--from", neighbors_, options_.memory, control);
    raster::OutputSet files = output_set_for(grid, sources, request);
    SurfaceTask task{grid,
                     sources,
                     files,
                     given.out,
                     creation_options_,
                     plan_picture(grid, options_, request, given.out, sources.masks())};
    if (levels_.level) task.depths.emplace(grid.layout(), levels_.level);
    task.prints = !levels_.wants_rows();
    task.format = options_.format;
    const std::string nothing_reached = study::nothing_flooded("--from");
    task.nothing_reached = nothing_reached;
    if (wants_reasons(request)) {
      task.scene = notation::flood_scene(site_of(grid, request), levels_.level,
                                         {levels_.levels.begin(), levels_.levels.end()});
    }
    task.solve = [&](std::uint64_t memory, const terrain::GridWriter& write) {
      terrain::GridReader reader = grid.reader(control);
      sources.attach(reader);
      return terrain::flood(reader, memory, write, sources.plain(), neighbors_, control);
    };

    std::optional<FloodTables> tables;
    if (!levels_.levels.empty())
      tables.emplace(grid, sources, levels_, files, task.memory, request);
    if (request.explain && levels_.wants_rows()) {
      notation::add_stage_lines(*task.scene, tables->stages(), sources.has_sea());
    }
    std::optional<terrain::Seas> seas;
    if (sources.plain().nodata) {
      const std::uint64_t room = task.memory.spare() / 2;
      seas.emplace(neighbors_, room);
      task.memory = task.memory.leaving(room);
    }
    task.measure = [&](const terrain::Window& window, const auto& heights, const auto& levels) {
      if (tables) tables->add(window, heights, levels);
      if (seas) seas->add(window.origin, heights);
    };

    Report report = make_surface(task, request);
    if (seas) {
      seas->join();
      study::warn_of_several_seas(*seas, "--from", control);
      study::warn_of_side_strip(*seas, grid.shape(), "--from", control);
    }
    if (tables) tables->finish(report);
    commit_surface(task);
    if (request.json) record_options(sources, report.input);
    return report;
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }
  [[nodiscard]] bool draws_png() const override { return true; }

 private:
  void record_options(const PlacedSources& sources, Json::Members& input) const {
    input.emplace_back("from", sources.record());
    input.emplace_back("neighbors", static_cast<int>(neighbors_));
    input.emplace_back("level", levels_.level ? flood_level_json(*levels_.level) : Json());
    if (levels_.level || levels_.levels.empty()) return;
    input.emplace_back("levels", Json::array_of(levels_.levels, flood_level_json));
  }

  GridOptions options_;
  terrain::Neighbors neighbors_;
  std::vector<notation::GivenSource> sources_;
  LevelOptions levels_;
  std::vector<std::string> creation_options_;
};

}  // namespace

Command flood_command() {
  return {
      .name = "flood",
      .summary = "Give each cell of a grid the level at which rising water first reaches it",
      .usage = {"GRID [OUT] --from SOURCE..."},
      .description =
          std::string("The swim answer for every cell at once. Cells never reached are no data. A "
                      "table has a row for each level: level, cells, area, volume, max_depth, and "
                      "land_area and land_volume, which leave out mask and polygon sources. Sizes "
                      "are in m² and m³. With a table or an outline, OUT is optional.\n")
              .append(kSourceHelp)
              .append("\n")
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
          {.name = "--level",
           .value = "H",
           .help = "Give the depth at level H instead, with dry cells no data",
           .is_further_value = is_further_level},
          {.name = "--levels",
           .value = "LIST",
           .help = "Measure the flood at each of 0.5,1,2 or FIRST:LAST:STEP, in one run",
           .is_further_value = is_further_level},
          {"--table", "FILE",
           "Write a row for each level, as .csv (default for --levels: -, which prints it)"},
          {"--outline", "FILE", "Write the wet area at each level as polygons, such as wet.gpkg"},
          neighbors_option(study::kFloodNeighbors),
          format_option(),
          creation_option(),
      }),
      .examples =
          {{"quintet flood '[[1,3,2,5]]' --from 0,0", "[[1,3,3,5]]"},
           {"quintet flood coast.tif depth.tif --from sea.gpkg --level 2.5", ""},
           {"quintet flood dem.tif --from xy:5120,880 --wall dam.gpkg:820 --levels 680:820:10",
            ""}},
      .stops_cleanly = true,
      .run = run_solver<FloodSolver>,
      .verify = verify_flood,
  };
}

}  // namespace quintet::cli
