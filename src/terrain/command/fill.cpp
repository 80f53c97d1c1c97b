#include <string>
#include <vector>

#include "common/command/solver.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/options.hpp"
#include "terrain/command/places.hpp"
#include "terrain/command/reasons.hpp"
#include "terrain/command/surface.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/filled_water.hpp"
#include "terrain/study/sources.hpp"
#include "terrain/text/grid.hpp"
#include "terrain/text/scenes.hpp"

namespace quintet::cli {
namespace {

void add_filled_water(const Grid& grid, const study::FilledWater& water, Report& report) {
  record_ground(grid, water.ground(), report.input);
  report.witness.insert(report.witness.end(),
                        {{"cells", water.cells()},
                         {"area", water.area()},
                         {"volume", levels_json(notation::level_text(water.volume()))},
                         {"units", units_json(water.ground())}});
}

class FillSolver final : public Solver {
 public:
  explicit FillSolver(const Arguments& arguments)
      : options_(grid_options(arguments)),
        neighbors_(chosen_neighbors(arguments)),
        outlets_(*arguments.value("--outlets")),
        sinks_(given_sources(arguments, "--sink")),
        depth_(arguments.has("--depth")),
        creation_options_(arguments.values("--co")) {}

  Report solve(const Operands& operands, const Request& request) override {
    const Control& control = request.control;
    const SurfaceOperands given = split_surface_operands(operands);
    const Grid grid = load_grid(given.grid, options_, control);
    const PlacedSources sinks(grid, sinks_, "--sink", neighbors_, options_.memory, control);
    raster::OutputSet files = output_set_for(grid, sinks, request);
    SurfaceTask task{grid,
                     sinks,
                     files,
                     given.out,
                     creation_options_,
                     plan_picture(grid, options_, request, given.out, sinks.masks())};
    if (depth_) task.depths.emplace(grid.layout(), std::nullopt);
    task.format = options_.format;
    task.nothing_reached = study::kNothingDrains;
    if (wants_reasons(request)) task.scene = notation::fill_scene(site_of(grid, request));
    const auto outlets = study::choice_named<terrain::Outlets>(study::kOutletNames, outlets_);
    task.solve = [&](std::uint64_t memory, const terrain::GridWriter& write) {
      terrain::GridReader reader = grid.reader(control);
      sinks.attach(reader);
      return terrain::fill(reader, memory, write, outlets, sinks.plain(), neighbors_, control);
    };
    std::optional<study::FilledWater> water;
    if (const auto ground =
            request.json ? ground_sizes_if_measurable(grid, control) : std::nullopt) {
      water.emplace(*ground, grid.units());
      task.measure = [&](const terrain::Window& window, const auto&... cells) {
        water->add(window.origin, cells...);
      };
    }
    Report report = make_surface(task, request);
    commit_surface(task);
    if (water) add_filled_water(grid, *water, report);
    if (request.json && !sinks.empty()) report.input.emplace_back("sink", sinks.record());
    report.input.emplace_back("neighbors", static_cast<int>(neighbors_));
    report.input.emplace_back("outlets", outlets_);
    report.input.emplace_back("depth", depth_);
    return report;
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }
  [[nodiscard]] bool draws_png() const override { return true; }

 private:
  GridOptions options_;
  terrain::Neighbors neighbors_;
  std::string outlets_;
  std::vector<notation::GivenSource> sinks_;
  bool depth_;
  std::vector<std::string> creation_options_;
};

}  // namespace

Command fill_command() {
  return {
      .name = "fill",
      .summary = "Raise each hollow of a grid to the level at which it spills",
      .usage = {"GRID [OUT]"},
      .description =
          std::string("Water leaves at the grid's edge and, by default, beside any cell with no "
                      "data. With outer-nodata only no data that touches the edge counts, and with "
                      "edge none does. Cells with no data, or with no outlet, stay as they are.\n")
              .append(kGridHelp)
              .append("\n")
              .append(kSourceHelp)
              .append("\n")
              .append(kPointHelp)
              .append("\n")
              .append(kOutHelp),
      .options = with_grid_options({
          neighbors_option(study::kFillNeighbors),
          outlets_option(),
          sink_option(),
          {"--depth", "", "Give how far each cell rises, in place of its level"},
          format_option(),
          creation_option(),
      }),
      .examples = {{"quintet fill '[[7,9,7],[9,1,8],[7,9,7]]'", "[[7,9,7],[9,7,8],[7,9,7]]"},
                   {"quintet fill dem.tif filled.tif --memory 2G", ""}},
      .stops_cleanly = true,
      .run = run_solver<FillSolver>,
      .verify = verify_fill,
  };
}

}  // namespace quintet::cli
