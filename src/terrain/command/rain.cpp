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
#include "terrain/text/runoff_captions.hpp"
#include "terrain/text/scenes.hpp"

namespace quintet::cli {
namespace {

class RainSolver final : public Solver {
 public:
  explicit RainSolver(const Arguments& arguments) : options_(arguments) {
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
  }

  Report solve(const Operands& operands, const Request& request) override {
    const Control& control = request.control;
    RunoffJob job(options_, operands, request);
    const terrain::Window whole{{}, job.grid.shape()};
    const std::optional<Grid> pattern = load_pattern(job);
    job.begin_files(pattern ? pattern->files() : std::vector<std::filesystem::path>());
    const terrain::CellType type = terrain::depth_type(job.grid.layout().type);
    raster::Output* const out =
        job.given.out ? &job.add_raster("depths", *job.given.out, type, NAN, options_.grid.format)
                      : nullptr;
    if (out == nullptr) require_no_out_needed(job);
    const std::uint64_t working_bytes = working_memory(job, pattern);

    job.grid.require_some_data(control);
    const terrain::GridReader reader = job.grid.reader(control);
    terrain::WindowBuffer buffer(reader);
    const terrain::GridView heights = buffer.read(whole);
    const std::optional<Cells> rain_cells =
        pattern ? std::optional(pattern->read(whole, control)) : std::nullopt;
    std::vector<std::uint8_t> sink_mask;
    const terrain::RunoffRules rules = job.rules(job.sinks.whole(sink_mask));
    const terrain::Rainfall rainfall =
        pattern && rain_cells ? study::mapped_rain(rain_cells->view(), pattern->units(),
                                                   declared_unit(*pattern), job.ground, control)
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
    if (wants_reasons(request)) show_rain(job, heights, depths, balance, report);
    if (request.json) report.input = recorded_rain(pattern);
    job.finish(report);
    return report;
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }
  [[nodiscard]] bool draws_png() const override { return true; }

 private:
  static std::string declared_unit(const Grid& pattern) {
    return pattern.raster() != nullptr ? pattern.raster()->height_unit() : "";
  }

  [[nodiscard]] std::optional<Grid> load_pattern(const RunoffJob& job) const {
    if (!is_file_) return std::nullopt;
    Grid pattern = load_grid_file(rain_, {.memory = job.memory}, job.request.control);
    study::require_same_grid(placement_of(pattern), placement_of(job.grid));
    if (pattern.raster() != nullptr && job.grid.raster() != nullptr &&
        !pattern.raster()->shares_crs_with(*job.grid.raster())) {
      throw InputError(fmt::format("{} and {} have different coordinate systems", pattern.title(),
                                   job.grid.title()));
    }
    return pattern;
  }

  void require_no_out_needed(const RunoffJob& job) const {
    if (!options_.creation_options.empty() || !options_.grid.format.empty()) {
      throw InputError("--co and --format need an OUT to apply to");
    }
    if (job.grid.shape().cells() <= kMaxPrintedCells || job.request.shows_witness()) return;
    throw InputError(fmt::format(
        "{} has {}, and at most 10,000 are printed; name an OUT file after it, such as out.tif",
        job.grid.title(), notation::counted(job.grid.shape().cells(), "cell")));
  }

  /// Returns what is left for the engine, once the grids are held. Throws: LimitError.
  static std::uint64_t working_memory(const RunoffJob& job, const std::optional<Grid>& pattern) {
    const auto cell_bytes = [](const raster::Layout& layout) {
      return terrain::size_of(layout.type) + (layout.masked ? 1 : 0);
    };
    const std::uint64_t cells = job.grid.shape().cells();
    const std::uint64_t held =
        cells * (cell_bytes(job.grid.layout()) +
                 terrain::size_of(terrain::depth_type(job.grid.layout().type)) +
                 (pattern ? cell_bytes(pattern->layout()) : 0) + (job.sinks.has_marks() ? 1 : 0));
    const std::uint64_t needed = held + terrain::working_bytes_for_rain(job.grid.shape());
    return job.memory.run(job.grid, job.given.out.has_value(), [&](std::uint64_t share) {
      if (needed <= share) return share - held;
      throw LimitError(fmt::format("rain holds all of {} in memory, which needs {}",
                                   job.grid.title(), notation::size_text(needed)));
    });
  }

  static void show_rain(const RunoffJob& job, const terrain::GridView& heights,
                        const terrain::GridView& depths, terrain::WaterBalance balance,
                        Report& report) {
    notation::WaterScene scene = notation::rain_scene(site_of(job.grid, job.request));
    scene.overview.add_depths({{}, heights.shape()}, heights, depths);
    scene.caption = [balance, usual = scene.caption](const notation::WaterScene& shown) {
      return notation::with_balance(usual(shown), shown, balance);
    };
    job.show(scene, report);
  }

  [[nodiscard]] Json::Members recorded_rain(const std::optional<Grid>& pattern) const {
    if (!pattern) return {{"rain", rain_}};
    return {{"rain", Json::object(pattern->record())}, {"rain_unit", declared_unit(*pattern)}};
  }

  RunoffOptions options_;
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
