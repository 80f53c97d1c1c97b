#include "terrain/command/drain_job.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <optional>
#include <vector>

#include "common/core/stopwatch.hpp"
#include "terrain/command/drain_files.hpp"
#include "terrain/command/drain_inputs.hpp"
#include "terrain/command/places.hpp"
#include "terrain/command/reasons.hpp"
#include "terrain/command/scene_marks.hpp"
#include "terrain/engine/drainage/planned_grid.hpp"
#include "terrain/gis/outlines.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/drainage_tables.hpp"
#include "terrain/text/drainage_survey.hpp"
#include "terrain/text/scenes.hpp"

namespace quintet::cli {
namespace {

class DrainJob {
 public:
  DrainJob(const DrainOptions& options, const SurfaceOperands& given, const Request& request)
      : options_(options),
        request_(request),
        control_(request.control),
        codes_(study::choice_named<study::FlowCodes>(study::kFlowCodeNames, options.codes)),
        inputs_(given.grid, options, control_),
        files_(grid_, options, given.out, inputs_.files(), plan_for_picture(given.out), request) {
    if (wants_reasons(request)) begin_scene();
    if (!files_.empty() || prints_grid() || !inputs_.gauges.cells.empty() || scene_) return;
    require_printable(grid_);
  }

  Report run() {
    grid_.require_some_data(control_);
    const double others_before = seconds_on_files();
    const Stopwatch watch;
    files_.memory().run(grid_, !files_.empty(), [&](std::uint64_t share) { solve(share); });
    report_.solve_seconds = watch.seconds() - (seconds_on_files() - others_before);
    report_.counters = {{"cells", grid_.shape().cells()}};
    if (request_.json) report_.input = inputs_.record(options_);
    report_gauges();
    if (scene_) show(*scene_);
    files_.commit(report_);
    return std::move(report_);
  }

 private:
  /// Refuses a picture that would replace any of the run's files, and leaves room to draw it.
  [[nodiscard]] MemoryBound plan_for_picture(const std::optional<std::string>& out) const {
    if (options_.grid.picture) raster::require_not_input(*options_.grid.picture, inputs_.files());
    for (const auto& [role, path] : options_.files) {
      plan_picture(grid_, options_.grid, request_, path);
    }
    return plan_picture(grid_, options_.grid, request_, out);
  }

  void begin_scene() {
    notation::WaterScene& scene = scene_.emplace(notation::drain_scene(site_of(grid_, request_)));
    mark_sources(grid_, inputs_.sinks, scene);
    mark_earthworks(grid_, scene);
    facts_.had_directions = options_.holds_directions;
    facts_.points = inputs_.gauges.cells;
  }

  void show(notation::WaterScene& scene) {
    for (const auto& [cell, cells, area] : gauges_) scene.gauges.push_back({cell, cells, area});
    add_reasons(grid_, scene, request_, report_);
    if (request_.explain) report_.explanation = notation::explain_drainage(scene, facts_);
  }

  [[nodiscard]] bool prints_grid() const {
    return files_.empty() && grid_.shape().cells() <= kMaxPrintedCells;
  }

  [[nodiscard]] double seconds_on_files() const {
    return inputs_.seconds_reading() + files_.seconds_writing();
  }

  void solve(std::uint64_t share) {
    const bool has_tables = files_.has_table("streams") || files_.has_table("watershed");
    table_bytes_ = has_tables ? share / 6 : 0;
    terrain::GridReader reader = grid_.reader(control_);
    inputs_.sinks.attach(reader);
    terrain::PlannedGrid planned(reader, study::Drainage::rim_graphs(ground_), share - table_bytes_,
                                 control_);
    const terrain::ViewWindow heights = [&](const auto& window) { return planned.view(window); };
    study::Drainage drainage(find_directions(planned), ground_, planned.plan().control);
    // glibc keeps the many small blocks of the flats' graph, and they would count against --memory.
    if (!planned.plan().holds_grid) malloc_trim(0);

    if (options_.holds_directions) drainage.require_no_loop();
    gauges_ = drainage.gauges(inputs_.gauges.cells, study::read_length(options_.snap));
    if (request_.explain) facts_.largest_outlet = drainage.largest_outlet();
    if (scene_ && !options_.holds_directions) notation::survey_ground(drainage, heights, *scene_);
    write_directions(drainage);
    if (files_.has_raster("accumulation")) write_accumulation(drainage);
    if (options_.needs_streams() || scene_) {
      follow_streams(drainage, heights, planned.plan().stream_bytes);
    }
    if (options_.files.contains("watershed") || request_.picture != PictureFormat::none) {
      write_watersheds(drainage);
    }
  }

  void follow_streams(study::Drainage& drainage, const terrain::ViewWindow& heights,
                      std::uint64_t memory) {
    facts_.threshold = options_.needs_streams() || options_.has_own_threshold
                           ? study::read_area(options_.threshold)
                           : notation::shown_threshold(ground_, grid_.shape());
    const terrain::StreamNetwork streams = drainage.streams(facts_.threshold, memory);
    write_streams(drainage, streams);
    if (scene_) notation::survey_streams(drainage, streams, *scene_, facts_);
    if (files_.has_raster("hand")) {
      drainage.hand(streams, heights, grid_.units(), files_.writer<double>("hand"));
    }
  }

  terrain::FlowStore find_directions(terrain::PlannedGrid& planned) const {
    if (!options_.holds_directions) {
      const auto outlets =
          study::choice_named<terrain::Outlets>(study::kOutletNames, options_.outlets);
      return planned.drain(ground_.sizes, outlets, inputs_.sinks.plain());
    }
    terrain::FlowStore store = planned.make_store();
    const terrain::ViewWindow given = windows_of(grid_, control_);
    for (const terrain::Window& window : store.windows()) {
      store.write(window, study::read_directions(given(window), codes_, window.origin).data());
    }
    return store;
  }

  void write_directions(study::Drainage& drainage) {
    if (files_.has_raster("directions")) {
      drainage.directions(codes_, files_.writer<std::uint8_t>("directions"));
    }
    if (!prints_grid()) return;
    std::vector<std::uint8_t> directions(grid_.shape().cells());
    drainage.directions(codes_, terrain::into_array(directions.data(), grid_.shape().columns));
    const std::string text = notation::grid_text(
        {directions.data(), grid_.shape(), {terrain::CellType::uint8, terrain::kFlowNoData}});
    report_.line = text;
    report_.answer = levels_json(text);
  }

  void write_accumulation(study::Drainage& drainage) {
    if (const auto& weights = inputs_.weights) {
      drainage.sums(windows_of(*weights, control_), weights->units(),
                    files_.writer<double>("accumulation"));
    } else if (options_.weight == "area") {
      drainage.areas(files_.writer<double>("accumulation"));
    } else {
      drainage.counts(files_.writer<std::uint64_t>("accumulation"));
    }
  }

  void write_streams(study::Drainage& drainage, const terrain::StreamNetwork& streams) {
    if (files_.has_raster("streams")) {
      drainage.orders(streams, files_.writer<std::uint8_t>("streams"));
    }
    if (!files_.has_table("streams")) return;
    drainage.links(streams, [&](const study::StreamLink& link) {
      files_.write("streams", study::stream_feature(link));
    });
  }

  void write_watersheds(study::Drainage& drainage) {
    study::WatershedTally tally(ground_);
    std::optional<raster::Outlines> outlines;
    if (files_.wants_shapes("watershed")) outlines.emplace(table_bytes_ / 2, control_);
    const std::uint64_t count = drainage.watersheds(
        gauges_, [&](const terrain::Window& window, std::span<const std::uint32_t> labels) {
          if (files_.has_raster("watershed")) {
            files_.writer<std::uint32_t>("watershed")(window, labels);
          }
          if (files_.has_table("watershed")) tally.add(window, labels);
          if (scene_) notation::add_watersheds(*scene_, window, labels);
          if (outlines) outlines->add(window, labels.data(), window.shape.columns);
        });
    if (!files_.has_table("watershed")) return;
    for (std::uint32_t done = 0; done < count; ++done) {
      control_.throw_if_cancelled();
      study::Feature feature = tally.feature(done + 1);
      if (outlines) feature.geometry = outlines->of(done + 1);
      files_.write("watershed", feature);
    }
  }

  /// The gauges are printed if there is nothing else to show for the run.
  void report_gauges() {
    report_.witness = {
        {"gauges", Json::array_of(gauges_,
                                  [](const study::Gauge& gauge) {
                                    return Json::object({{"cell", cell_json(gauge.cell)},
                                                         {"cells", gauge.cells},
                                                         {"area", gauge.area}});
                                  })},
        {"units", units_json(ground_)}};
    if (!files_.empty() || prints_grid() || gauges_.empty()) return;
    std::string table = "id,row,col,cells,area";
    for (std::size_t i = 0; i < gauges_.size(); ++i) {
      const auto& [cell, cells, area] = gauges_[i];
      table += fmt::format("\n{},{},{},{},{}", i + 1, cell.row, cell.column, cells, area);
    }
    report_.line = table;
  }

  const DrainOptions& options_;
  const Request& request_;
  const Control& control_;
  study::FlowCodes codes_;
  DrainInputs inputs_;
  const Grid& grid_ = inputs_.grid;
  const study::GroundSizes& ground_ = inputs_.ground;
  DrainFiles files_;
  std::uint64_t table_bytes_ = 0;  ///< What is kept back for tracing and writing shapes.
  std::vector<study::Gauge> gauges_;
  std::optional<notation::WaterScene> scene_;
  notation::DrainageFacts facts_;
  Report report_;
};

}  // namespace

Report run_drain(const DrainOptions& options, const SurfaceOperands& given,
                 const Request& request) {
  return DrainJob(options, given, request).run();
}

}  // namespace quintet::cli
