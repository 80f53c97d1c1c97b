#include <fmt/format.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/command/solver.hpp"
#include "common/core/stopwatch.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/geojson.hpp"
#include "terrain/command/options.hpp"
#include "terrain/command/pairs.hpp"
#include "terrain/command/places.hpp"
#include "terrain/command/reasons.hpp"
#include "terrain/gis/output.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/text/grid.hpp"
#include "terrain/text/scenes.hpp"

namespace quintet::cli {
namespace {

std::optional<notation::GivenPoint> swim_end_option(const Arguments& arguments,
                                                    std::string_view option) {
  const auto text = arguments.value(option);
  try {
    return text ? std::optional(notation::read_point(*text)) : std::nullopt;
  } catch (const InputError& error) {
    arguments.fail(fmt::format("{}: {}", option, error.what()));
  }
}

Json swim_route_json(std::vector<terrain::Cell> route) {
  if (route.empty()) return {};
  const auto cells = std::make_shared<const std::vector<terrain::Cell>>(std::move(route));
  return Json::raw(Printable::streamed([cells](Output& output) {
    for (const terrain::Cell& cell : *cells) {
      output.write(&cell == cells->data() ? "[" : ",");
      cell_json(cell).write_to(output);
    }
    output.write("]");
  }));
}

class SwimSolver final : public Solver {
 public:
  explicit SwimSolver(const Arguments& arguments)
      : options_(grid_options(arguments)),
        neighbors_(chosen_neighbors(arguments)),
        from_(swim_end_option(arguments, "--from")),
        to_(swim_end_option(arguments, "--to")),
        route_path_(arguments.value("--route")),
        pairs_path_(arguments.value("--pairs")) {
    for (const auto* other : {"--from", "--to", "--route", "--batch", "--explain", "--picture"}) {
      arguments.forbid_together("--pairs", other);
    }
    arguments.forbid_together("--route", "--batch");
    if (route_path_) require_geojson_name(*route_path_);
    if (pairs_path_ == "-" && arguments.operands() == std::vector<std::string>{"-"}) {
      arguments.fail("standard input can hold the grid or the pairs, but not both");
    }
  }

  Report solve(const Operands& operands, const Request& request) override {
    const Grid grid = load_grid(operands, options_, request.control);
    if (pairs_path_)
      return swim_pairs_file(grid, *pairs_path_, neighbors_, options_.memory, request);
    const terrain::Pair ends = ends_on(grid, request.control);
    const MemoryBound memory = plan_picture(grid, options_, request, route_path_);
    std::optional<StagedFile> route_file;
    if (route_path_) {
      raster::require_not_input(*route_path_, grid.files());
      route_file.emplace(*route_path_, request.overwrite);
    }

    const bool wants_route = route_file || request.shows_witness();
    const double read_before = grid.seconds_reading();
    const Stopwatch watch;
    std::optional<terrain::Crossing> crossing =
        cross(grid, ends, wants_route, memory, request.control);
    Report report;
    report.solve_seconds = watch.seconds() - (grid.seconds_reading() - read_before);
    report.counters = {{"cells", grid.shape().cells()}};
    const std::string level =
        crossing ? notation::level_text(crossing->level, grid.units()) : "unreachable";
    report.line = level;
    if (wants_reasons(request)) {
      notation::WaterScene scene = scene_of(grid, ends, crossing, memory, request);
      // The route is lent and not copied, since it may fill most of the memory.
      std::swap(scene.crossing, crossing);
      add_reasons(grid, scene, request, report);
      std::swap(scene.crossing, crossing);
    }

    if (wants_route && crossing && crossing->route.empty()) {
      const std::string message = fmt::format(
          "the level is {} and its pass is cell [{}, {}], but the route does not fit in memory; "
          "raise --memory to get it",
          level, crossing->pass.row, crossing->pass.column);
      if (route_file) report.shortfall = message;
      if (!route_file) request.control.warn(message);
    } else if (route_file) {
      write_route(*route_file, placement_of(grid), grid.units(), crossing, request.control);
      request.control.throw_if_cancelled();
      route_file->commit();
    }
    if (!request.json) return report;
    const bool route_omitted = crossing && crossing->route.empty();
    report.input = grid.record();
    report.input.emplace_back("from", cell_json(ends.from));
    report.input.emplace_back("to", cell_json(ends.to));
    report.input.emplace_back("neighbors", static_cast<int>(neighbors_));
    if (crossing) report.answer = levels_json(level);
    report.witness = {{"pass", crossing ? cell_json(crossing->pass) : Json()},
                      {"route", crossing ? swim_route_json(std::move(crossing->route)) : Json()}};
    if (route_omitted) report.witness.emplace_back("route_omitted", true);
    return report;
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }
  [[nodiscard]] bool draws_png() const override { return true; }

 private:
  [[nodiscard]] terrain::Pair ends_on(const Grid& grid, const Control& control) const {
    const raster::Point size = grid.layout().size();
    const notation::GivenPoint first_cell;
    const notation::GivenPoint last_cell{.first = size.y - 1, .second = size.x - 1};
    return {locate_with_data(grid, from_.value_or(first_cell), "--from", control),
            locate_with_data(grid, to_.value_or(last_cell), "--to", control)};
  }

  /// Without `wants_route`, the level alone is set.
  [[nodiscard]] std::optional<terrain::Crossing> cross(const Grid& grid, terrain::Pair ends,
                                                       bool wants_route, const MemoryBound& bound,
                                                       const Control& control) const {
    return bound.run(grid, false, [&](std::uint64_t memory) {
      const terrain::GridReader reader = grid.reader(control);
      if (wants_route) {
        return terrain::swim_route(reader, memory, ends.from, ends.to, neighbors_, control);
      }
      const auto level = terrain::swim(reader, memory, ends.from, ends.to, neighbors_, control);
      return level ? std::optional(terrain::Crossing{*level, {}, {}}) : std::nullopt;
    });
  }

  /// Floods the grid from each end, to show the water that stands at the crossing's level.
  [[nodiscard]] notation::WaterScene scene_of(const Grid& grid, terrain::Pair ends,
                                              const std::optional<terrain::Crossing>& crossing,
                                              const MemoryBound& bound,
                                              const Request& request) const {
    const Control& control = request.control;
    bound.require_room(
        notation::sample_shape_of(grid.shape()).cells() * sizeof(notation::Overview::Sample),
        "showing the water");
    notation::WaterScene scene = notation::swim_scene(
        site_of(grid, request), ends, crossing ? std::optional(crossing->level) : std::nullopt);
    bound.run(grid, false, [&](std::uint64_t memory) {
      const auto add = [&](const auto&... window) { scene.overview.add(window...); };
      return terrain::flood(grid.reader(control), memory, add, {.cells = {ends.from}}, neighbors_,
                            control);
    });
    if (request.picture == PictureFormat::none) return scene;
    bound.run(grid, false, [&](std::uint64_t memory) {
      const auto add = [&](const auto&... window) { scene.overview.add_far_lake(window...); };
      return terrain::flood(grid.reader(control), memory, add, {.cells = {ends.to}}, neighbors_,
                            control);
    });
    return scene;
  }

  GridOptions options_;
  terrain::Neighbors neighbors_;
  std::optional<notation::GivenPoint> from_;
  std::optional<notation::GivenPoint> to_;
  std::optional<std::string> route_path_;
  std::optional<std::string> pairs_path_;
};

}  // namespace

Command swim_command() {
  return {
      .name = "swim",
      .summary = "Find the lowest water level that joins two cells of a grid",
      .usage = {"GRID"},
      .description =
          std::string("Prints the lowest level at which a route of side-by-side cells, none above "
                      "it, joins the two ends; or unreachable, if cells with no data part them.\n")
              .append(kGridHelp)
              .append("\n")
              .append(kPointHelp),
      .options = with_grid_options({
          {"--from", "POINT", "One end (default: the top left cell)"},
          {"--to", "POINT", "The other end (default: the bottom right cell)"},
          neighbors_option(study::kFloodNeighbors),
          {"--route", "FILE", "Write a shortest route at that level, and its pass, as GeoJSON"},
          {"--pairs", "FILE",
           "Print a level for each row of a CSV file whose header has from_row, from_col, to_row "
           "and to_col, or the same with x and y, or with lon and lat"},
      }),
      .examples = {{"quintet swim '[[0,2],[1,3]]'", "3"},
                   {"quintet swim N00E010.hgt --from lonlat:10.1,0.2 --to lonlat:10.8,0.4", ""}},
      .stops_cleanly = true,
      .run = run_solver<SwimSolver>,
      .verify = verify_swim,
  };
}

}  // namespace quintet::cli
