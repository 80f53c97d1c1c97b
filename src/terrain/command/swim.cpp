#include <fmt/format.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/command/solver.hpp"
#include "common/core/stopwatch.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/options.hpp"
#include "terrain/command/pairs.hpp"
#include "terrain/command/reasons.hpp"
#include "terrain/command/route_file.hpp"
#include "terrain/command/scene_marks.hpp"
#include "terrain/command/swim_end.hpp"
#include "terrain/gis/output.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/text/grid.hpp"
#include "terrain/text/scenes.hpp"

namespace quintet::cli {
namespace {

std::optional<notation::GivenSource> swim_end_option(const Arguments& arguments,
                                                     std::string_view option) {
  const std::vector<notation::GivenSource> given = given_sources(arguments, option);
  return given.empty() ? std::nullopt : std::optional(given.front());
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

/// One swim's way from its ends to its report and its route's file.
class SwimJob {
 public:
  SwimJob(const Grid& grid, const SwimEnd& from, const SwimEnd& to, terrain::Neighbors neighbors,
          const GridOptions& options, const std::optional<std::string>& route_path,
          const Request& request)
      : grid_(grid),
        from_(from),
        to_(to),
        neighbors_(neighbors),
        request_(request),
        control_(request.control),
        memory_(plan_picture(grid, options, request, route_path)),
        files_(grid.frame(), request.overwrite, inputs(), control_) {
    if (options.picture) raster::require_not_input(*options.picture, inputs());
    if (route_path) route_file_.emplace(*route_path, files_);
  }

  Report run() {
    const double read_before = grid_.seconds_reading();
    const Stopwatch watch;
    memory_.run(grid_, false, [&](std::uint64_t memory) { cross(memory); });
    Report report;
    report.solve_seconds = watch.seconds() - (grid_.seconds_reading() - read_before);
    report.counters = {{"cells", grid_.shape().cells()}};
    const std::string level =
        crossing_ ? notation::level_text(crossing_->level, grid_.units()) : "unreachable";
    report.line = level;
    if (wants_reasons(request_)) show_lakes(report);

    if (wants_route() && lacks_route()) {
      const std::string message = fmt::format(
          "the level is {} and its pass is cell [{}, {}], but the route does not fit in memory; "
          "raise --memory to get it",
          level, crossing_->pass.row, crossing_->pass.column);
      if (route_file_) report.shortfall = message;
      if (!route_file_) control_.warn(message);
    } else if (route_file_) {
      route_file_->write(grid_, crossing_, spill_.value_or(terrain::Cell()), control_);
      control_.throw_if_cancelled();
      files_.commit();
    }
    if (request_.json) record(level, report);
    return report;
  }

 private:
  [[nodiscard]] bool wants_route() const { return route_file_ || request_.shows_witness(); }
  [[nodiscard]] bool lacks_route() const { return crossing_ && crossing_->route.empty(); }

  [[nodiscard]] std::vector<std::filesystem::path> inputs() const {
    std::vector<std::filesystem::path> files = grid_.files();
    std::ranges::copy(from_.sources().files(), std::back_inserter(files));
    std::ranges::copy(to_.sources().files(), std::back_inserter(files));
    return files;
  }

  /// Where no route is wanted, the crossing gets its level alone.
  void cross(std::uint64_t memory) {
    const terrain::GridReader reader = grid_.reader(control_);
    const bool joins_points = from_.is_point() && to_.is_point();
    if (!wants_route()) {
      const auto level = joins_points ? terrain::swim(reader, memory, from_.cell(), to_.cell(),
                                                      neighbors_, control_)
                                      : terrain::level_between(reader, memory, from_.marks(),
                                                               to_.marks(), neighbors_, control_);
      if (level) crossing_ = {*level, {}, {}};
      return;
    }
    crossing_ = joins_points ? terrain::swim_route(reader, memory, from_.cell(), to_.cell(),
                                                   neighbors_, control_)
                             : terrain::swim_between(reader, memory, from_.marks(), to_.marks(),
                                                     neighbors_, control_);
    if (!crossing_ || lacks_route()) return;
    try {
      const std::uint64_t held = crossing_->route.size() * (sizeof(terrain::Cell) + 1);
      spill_ = terrain::spill_of(grid_.quiet_reader(control_), memory - std::min(memory, held),
                                 *crossing_, neighbors_, control_);
    } catch (const LimitError&) {
      control_.warn("finding the spill does not fit in memory; raise --memory to get it");
    }
  }

  void flood_from(const SwimEnd& end, const terrain::GridWriter& write) const {
    memory_.run(grid_, false, [&](std::uint64_t memory) {
      terrain::GridReader reader = grid_.reader(control_);
      end.sources().attach(reader);
      return terrain::flood(reader, memory, write, end.sources().plain(), neighbors_, control_);
    });
  }

  /// Floods the grid from each end, to show the water that stands at the crossing's level.
  void show_lakes(Report& report) {
    memory_.require_room(
        notation::sample_shape_of(grid_.shape()).cells() * sizeof(notation::Overview::Sample),
        "showing the water");
    terrain::Pair ends{from_.cell(), to_.cell()};
    if (crossing_ && !lacks_route()) ends = {crossing_->route.front(), crossing_->route.back()};
    notation::WaterScene scene = notation::swim_scene(
        site_of(grid_, request_), ends, crossing_ ? std::optional(crossing_->level) : std::nullopt);
    scene.spill = spill_;
    flood_from(from_, [&](const auto&... window) { scene.overview.add(window...); });
    if (request_.picture != PictureFormat::none) {
      flood_from(to_, [&](const auto&... window) { scene.overview.add_far_lake(window...); });
      mark_sources(grid_, from_.sources(), scene);
      mark_sources(grid_, to_.sources(), scene);
      mark_earthworks(grid_, scene);
    }
    // The route is lent and not copied, since it may fill most of the memory.
    std::swap(scene.crossing, crossing_);
    add_reasons(grid_, scene, request_, report);
    std::swap(scene.crossing, crossing_);
  }

  void record(const std::string& level, Report& report) {
    const bool route_omitted = lacks_route();
    report.input = grid_.record();
    report.input.emplace_back("from", from_.sources().records().front());
    report.input.emplace_back("to", to_.sources().records().front());
    report.input.emplace_back("neighbors", static_cast<int>(neighbors_));
    if (crossing_) report.answer = levels_json(level);
    report.witness = {{"pass", crossing_ ? cell_json(crossing_->pass) : Json()},
                      {"spill", spill_ ? cell_json(*spill_) : Json()},
                      {"route", crossing_ ? swim_route_json(std::move(crossing_->route)) : Json()}};
    if (route_omitted) report.witness.emplace_back("route_omitted", true);
  }

  const Grid& grid_;
  const SwimEnd& from_;
  const SwimEnd& to_;
  terrain::Neighbors neighbors_;
  const Request& request_;
  const Control& control_;
  MemoryBound memory_;
  raster::OutputSet files_;
  std::optional<RouteFile> route_file_;
  std::optional<terrain::Crossing> crossing_;
  std::optional<terrain::Cell> spill_;
};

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
    if (pairs_path_ == "-" && arguments.operands() == std::vector<std::string>{"-"}) {
      arguments.fail("standard input can hold the grid or the pairs, but not both");
    }
  }

  Report solve(const Operands& operands, const Request& request) override {
    const Grid grid = load_grid(operands, options_, request.control);
    if (pairs_path_)
      return swim_pairs_file(grid, *pairs_path_, neighbors_, options_.memory, request);
    const raster::Point size = grid.layout().size();
    const notation::GivenSource first_cell;
    const notation::GivenSource last_cell{.point = {.first = size.y - 1, .second = size.x - 1}};
    const SwimEnd from(grid, from_.value_or(first_cell), "--from", neighbors_, options_.memory,
                       request.control);
    const SwimEnd to(grid, to_.value_or(last_cell), "--to", neighbors_, options_.memory,
                     request.control);
    return SwimJob(grid, from, to, neighbors_, options_, route_path_, request).run();
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }
  [[nodiscard]] bool draws_png() const override { return true; }

 private:
  GridOptions options_;
  terrain::Neighbors neighbors_;
  std::optional<notation::GivenSource> from_;
  std::optional<notation::GivenSource> to_;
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
              .append(kSourceHelp)
              .append("\n")
              .append(kPointHelp),
      .options = with_grid_options({
          {"--from", "SOURCE", "One end (default: the top left cell)"},
          {"--to", "SOURCE", "The other end (default: the bottom right cell)"},
          neighbors_option(study::kFloodNeighbors),
          {"--route", "FILE",
           "Write a shortest route at that level, and its pass, as GeoJSON or another vector file"},
          {"--pairs", "FILE",
           "Print a level for each row of a CSV file whose header has from_row, from_col, to_row "
           "and to_col, or the same with x and y, or with lon and lat"},
      }),
      .examples = {{"quintet swim '[[0,2],[1,3]]'", "3"},
                   {"quintet swim N00E010.hgt --from lonlat:10.1,0.2 --to edge", ""}},
      .stops_cleanly = true,
      .run = run_solver<SwimSolver>,
      .verify = verify_swim,
  };
}

}  // namespace quintet::cli
