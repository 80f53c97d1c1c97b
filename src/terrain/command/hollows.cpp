#include "terrain/engine/hollows/hollows.hpp"

#include <fmt/format.h>

#include <memory>

#include "common/core/stopwatch.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/hollow_outputs.hpp"
#include "terrain/command/places.hpp"
#include "terrain/command/reasons.hpp"
#include "terrain/command/runoff_job.hpp"
#include "terrain/text/runoff_scenes.hpp"
#include "terrain/text/scenes.hpp"

namespace quintet::cli {
namespace {

class HollowsSolver final : public Solver {
 public:
  explicit HollowsSolver(const Arguments& arguments)
      : options_(arguments),
        labels_(arguments.value("--labels")),
        min_depth_(*arguments.value("--min-depth")),
        min_area_(*arguments.value("--min-area")),
        min_volume_(*arguments.value("--min-volume")) {
    try {
      least_ = study::read_least_hollow({"--min-depth", min_depth_}, {"--min-area", min_area_},
                                        {"--min-volume", min_volume_});
    } catch (const InputError& error) {
      arguments.fail(error.what());
    }
    arguments.forbid_together("--labels", "--batch");
    if (arguments.has("--batch") && !arguments.has("--json")) {
      arguments.fail("--batch needs --json, since a table takes more than one line");
    }
    if (labels_ && raster::names_vector_file(*labels_)) {
      arguments.fail("--labels writes a raster, such as labels.tif; OUT takes a table or polygons");
    }
    if (arguments.has("--co") && !labels_) arguments.fail("--co needs --labels to apply to");
  }

  Report solve(const Operands& operands, const Request& request) override {
    RunoffJob job(options_, operands, request);
    job.begin_files();
    raster::VectorOutput* const out = job.given.out ? &begin_out(job, *job.given.out) : nullptr;
    // --format names the driver of the polygons if there are any, and else that of the labels.
    const std::string format = out != nullptr && out->wants_geometry() ? "" : options_.grid.format;
    if (!format.empty() && !labels_)
      throw InputError("--format needs polygons or --labels to apply to");
    raster::Output* const labels =
        labels_ ? &job.add_raster("labels", *labels_, terrain::CellType::uint32, 0, format)
                : nullptr;
    std::optional<notation::WaterScene> scene;
    if (wants_reasons(request)) scene = notation::hollows_scene(site_of(job.grid, request));

    Report report;
    const SharedHollows rows = find(job, scene, report);
    if (labels != nullptr) write_hollow_labels(*rows, *labels);
    if (out != nullptr) write_hollow_features(*rows, *out, job.memory.spare(), request.control);
    if (scene) {
      notation::add_hollows(*scene, *rows, request.control);
      job.show(*scene, report);
    }
    if (out == nullptr) report.line = hollows_csv(rows);
    report.input = {
        {"min_depth", min_depth_}, {"min_area", min_area_}, {"min_volume", min_volume_}};
    report.answer = rows->size();
    report.witness = {{"table", hollows_json(rows)}, {"files", files_json(job)}};
    if (out != nullptr || labels != nullptr) {
      report.witness.emplace_back("folder", std::filesystem::current_path().string());
    }
    job.finish(report);
    return report;
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }
  [[nodiscard]] bool draws_png() const override { return true; }

 private:
  static raster::VectorOutput& begin_out(RunoffJob& job, const std::string& path) {
    const std::string& format = job.options.grid.format;
    if (format.empty() && !raster::names_vector_file(path)) {
      throw InputError(
          fmt::format("OUT takes a table or polygons, such as hollows.csv or hollows.gpkg, and not "
                      "{}; --labels writes a raster",
                      notation::quote(path)));
    }
    return job.files.value().add_vector(
        "hollows", path, {raster::Schema::Shapes::polygons, study::HollowRows::columns(), format});
  }

  SharedHollows find(const RunoffJob& job, std::optional<notation::WaterScene>& scene,
                     Report& report) const {
    const Control& control = job.request.control;
    terrain::GridReader reader = job.grid.reader(control);
    job.sinks.attach(reader);
    terrain::GridWriter watch;
    if (scene) watch = [&](const auto&... window) { scene->overview.add(window...); };
    const double read_before = job.grid.seconds_reading();
    const Stopwatch stopwatch;
    terrain::Hollows found =
        job.memory.run(job.grid, labels_.has_value(), [&](std::uint64_t share) {
          return terrain::find_hollows(
              reader, share, job.rules(job.sinks.plain()),
              study::hollow_filter(least_, job.ground, reader.encoding.type), watch, control);
        });
    report.solve_seconds = stopwatch.seconds() - (job.grid.seconds_reading() - read_before);
    if (found.table().empty()) job.grid.require_some_data(control);
    study::warn_if_none_listed(found, least_, control);
    const study::Placement placement = placement_of(job.grid);
    // The rows are printed after the grid is closed, so they keep only its transform.
    return std::make_shared<study::HollowRows>(
        study::HollowRows{std::move(found),
                          {placement.shape, {}, placement.transform},
                          job.grid.units(),
                          job.ground.height_unit});
  }

  [[nodiscard]] Json files_json(const RunoffJob& job) const {
    Json::Members files;
    if (job.given.out) files.emplace_back("hollows", *job.given.out);
    if (labels_) files.emplace_back("labels", *labels_);
    return Json::object(std::move(files));
  }

  RunoffOptions options_;
  std::optional<std::string> labels_;
  std::string min_depth_;
  std::string min_area_;
  std::string min_volume_;
  study::LeastHollow least_;
};

}  // namespace

Command hollows_command() {
  const auto least = [](std::string_view name, std::string_view value, std::string help) {
    return Option{.name = name, .value = value, .help = std::move(help), .default_value = "0"};
  };
  return {
      .name = "hollows",
      .summary = "List the hollows of a grid, with their volumes, pour points and catchments",
      .usage = {"GRID [OUT]"},
      .description =
          std::string(
              "A hollow is a connected set of cells that fill raises. They are listed with "
              "the largest volume first. OUT is a .csv table, or polygons in a vector "
              "format such as .gpkg; without it the table is printed. Areas and volumes are "
              "in square and cubic metres, or without a coordinate system in the grid's own "
              "units.\n")
              .append(kGridHelp)
              .append("\n")
              .append(kSourceHelp)
              .append("\n")
              .append(kPointHelp),
      .options = with_runoff_options({
          least("--min-depth", "LENGTH", "List only hollows at least this deep, such as 20cm"),
          least("--min-area", "AREA",
                "List only hollows at least this large, such as 2ha or 10cells"),
          least("--min-volume", "VOLUME",
                "List only hollows that hold at least this, such as 50m3"),
          {"--labels", "FILE", "Write a raster of each cell's hollow, by its id"},
      }),
      .examples = {{"quintet hollows dem.tif hollows.gpkg --min-depth 20cm --min-volume 50", ""},
                   {"quintet hollows '[[9,9,9],[9,1,5],[9,9,9]]'", ""}},
      .stops_cleanly = true,
      .run = run_solver<HollowsSolver>,
      .verify = verify_hollows,
  };
}

}  // namespace quintet::cli
