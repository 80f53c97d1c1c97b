#include <fmt/format.h>

#include <cmath>

#include "common/core/stopwatch.hpp"
#include "common/text/sizes.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/places.hpp"
#include "terrain/command/reasons.hpp"
#include "terrain/command/runoff_job.hpp"
#include "terrain/engine/rain/memory.hpp"
#include "terrain/engine/window_plan.hpp"
#include "terrain/text/runoff_scenes.hpp"
#include "terrain/text/scenes.hpp"

namespace quintet::cli {
namespace {

class RainSolver final : public Solver {
 public:
  explicit RainSolver(const Arguments& arguments)
      : options_(arguments), chosen_unit_(arguments.value("--rain-unit")) {
    if (!arguments.has("--rain"))
      arguments.fail("say how much falls with --rain, such as --rain 30mm");
    rain_ = *arguments.value("--rain");
    try {
      study::read_depth(rain_);
    } catch (const InputError& error) {
      std::error_code ignored;
      is_file_ = rain_ == "-" || is_gdal_name(rain_) || std::filesystem::exists(rain_, ignored);
      if (!is_file_)
        arguments.fail(fmt::format("--rain: {}, and no file has that name", error.what()));
    }
    if (chosen_unit_ && !is_file_) {
      arguments.fail("--rain-unit is for a raster; give one depth with its unit, such as 30mm");
    }
  }

  Report solve(const Operands& operands, const Request& request) override {
    const Control& control = request.control;
    RunoffJob job(options_, operands, request);
    const terrain::Window whole{{}, job.grid.shape()};
    const std::optional<Grid> rain_map = load_rain_map(job);
    job.begin_files(rain_map ? rain_map->files() : std::vector<std::filesystem::path>());
    const terrain::CellType type = terrain::depth_type(job.grid.layout().type);
    raster::Output* const out =
        job.given.out ? &job.add_raster("depths", *job.given.out, type, NAN, options_.grid.format)
                      : nullptr;
    if (out == nullptr) require_no_out_needed(job);
    const std::uint64_t working_bytes = working_memory(job, rain_map);

    job.grid.require_some_data(control);
    const terrain::GridReader reader = job.grid.reader(control);
    terrain::WindowBuffer buffer(reader);
    const terrain::GridView heights = buffer.read(whole);
    const std::optional<Cells> rain_cells =
        rain_map ? std::optional(rain_map->read(whole, control)) : std::nullopt;
    std::vector<std::uint8_t> sink_mask;
    const terrain::RunoffRules rules = job.rules(job.sinks.whole(sink_mask));
    const terrain::Rainfall rainfall =
        rain_map && rain_cells
            ? study::mapped_rain(rain_cells->view(), rain_map->units(), unit_of(*rain_map),
                                 "--rain-unit", job.ground, control)
            : study::even_rain(rain_, job.ground, control);

    Report report;
    const Stopwatch watch;
    terrain::Scratch<std::byte> bytes;
    const terrain::GridView depths(bytes.claim(whole.shape.cells() * terrain::size_of(type)),
                                   whole.shape, {type});
    const terrain::WaterBalance balance = study::settle_rain(heights, rainfall, bytes.data(), rules,
                                                             job.ground, working_bytes, control);
    report.solve_seconds = watch.seconds();

    report.witness = {{"fallen", balance.fallen}, {"held", balance.held}, {"lost", balance.lost}};
    if (out != nullptr) {
      out->write(whole, depths);
      report.answer = *job.given.out;
      report.witness.emplace_back("folder", std::filesystem::current_path().string());
    } else if (whole.shape.cells() <= kMaxPrintedCells) {
      const std::string text = notation::grid_text(depths);
      report.line = text;
      report.answer = levels_json(text);
    }
    if (wants_reasons(request)) {
      notation::WaterScene scene = notation::rain_scene(site_of(job.grid, request));
      notation::add_rain(scene, heights, depths, balance);
      job.show(scene, report);
    }
    if (request.json) report.input = recorded_rain(rain_map);
    job.finish(report);
    return report;
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }
  [[nodiscard]] bool draws_png() const override { return true; }

 private:
  [[nodiscard]] std::string unit_of(const Grid& rain_map) const {
    if (chosen_unit_) return *chosen_unit_;
    return rain_map.raster() != nullptr ? rain_map.raster()->height_unit() : "";
  }

  [[nodiscard]] std::optional<Grid> load_rain_map(const RunoffJob& job) const {
    if (!is_file_) return std::nullopt;
    Grid rain_map = load_grid_file(rain_, {.memory = job.memory}, job.request.control);
    require_same_map(rain_map, job.grid, "rain");
    return rain_map;
  }

  void require_no_out_needed(const RunoffJob& job) const {
    if (!options_.creation_options.empty() || !options_.grid.format.empty()) {
      throw InputError("--co and --format need an OUT to apply to");
    }
    if (!job.request.shows_witness()) require_printable(job.grid);
  }

  /// Returns what is left for the engine, once the grids are held. Throws: LimitError.
  static std::uint64_t working_memory(const RunoffJob& job, const std::optional<Grid>& rain_map) {
    const auto cell_bytes = [](const raster::Layout& layout) {
      return terrain::size_of(layout.type) + (layout.masked ? 1 : 0);
    };
    const std::uint64_t cells = job.grid.shape().cells();
    const std::uint64_t held =
        cells * (cell_bytes(job.grid.layout()) +
                 terrain::size_of(terrain::depth_type(job.grid.layout().type)) +
                 (rain_map ? cell_bytes(rain_map->layout()) : 0) + (job.sinks.has_marks() ? 1 : 0));
    const std::uint64_t needed = held + terrain::working_bytes_for_rain(job.grid.shape());
    return job.memory.run(job.grid, job.given.out.has_value(), [&](std::uint64_t share) {
      if (needed <= share) return share - held;
      throw LimitError(fmt::format("rain holds all of {} in memory, which needs {}",
                                   job.grid.title(), notation::size_text(needed)));
    });
  }

  [[nodiscard]] Json::Members recorded_rain(const std::optional<Grid>& rain_map) const {
    if (!rain_map) return {{"rain", rain_}};
    return {{"rain", Json::object(rain_map->record())}, {"rain_unit", unit_of(*rain_map)}};
  }

  RunoffOptions options_;
  std::optional<std::string> chosen_unit_;
  std::string rain_;
  bool is_file_ = false;
};

}  // namespace

Command rain_command() {
  return {
      .name = "rain",
      .summary = "Find the depth of the water that stands after rain",
      .usage = {"GRID [OUT] --rain LENGTH|FILE"},
      .description =
          std::string("The rain runs downhill and fills hollows, which spill into their neighbours "
                      "and merge. It leaves at fill's outlets, and none soaks in. Dry cells are no "
                      "data. GRID must fit in memory.\n")
              .append(kGridHelp)
              .append("\n")
              .append(kSourceHelp)
              .append("\n")
              .append(kPointHelp)
              .append("\n")
              .append(kOutHelp),
      .options = with_runoff_options({
          {"--rain", "LENGTH|FILE",
           "How much falls, such as 30mm, or a raster of that on the same grid"},
          {.name = "--rain-unit",
           .help = "The unit of that raster (default: its own, or else m)",
           .choices = {study::kRainUnitNames.begin(), study::kRainUnitNames.end()}},
      }),
      .examples = {{"quintet rain '[[9,9,9],[9,1,5],[9,9,9]]' --rain 2",
                    "[[null,null,null],[null,2,null],[null,null,null]]"},
                   {"quintet rain dem.tif depths.tif --rain 30mm", ""}},
      .stops_cleanly = true,
      .run = run_solver<RainSolver>,
      .verify = verify_rain,
  };
}

}  // namespace quintet::cli
