#include "terrain/command/drain_job.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "common/core/stopwatch.hpp"
#include "terrain/command/drain_files.hpp"
#include "terrain/command/gauges.hpp"
#include "terrain/command/places.hpp"
#include "terrain/engine/drainage/planned_grid.hpp"
#include "terrain/gis/outlines.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/drainage_tables.hpp"

namespace quintet::cli {
namespace {

class DrainJob {
 public:
  DrainJob(const DrainOptions& options, const SurfaceOperands& given, const Request& request)
      : options_(options),
        request_(request),
        control_(request.control),
        codes_(study::choice_named<study::FlowCodes>(study::kFlowCodeNames, options.codes)),
        grid_(load_grid(given.grid, options.grid, control_)),
        ground_(ground_sizes_of(grid_, control_)),
        weights_(load_weights()),
        placed_(place_gauges(grid_, options.gauges, control_)),
        files_(grid_, options, given.out, inputs(), options.grid.memory, request) {
    if (!files_.empty() || prints_grid() || !placed_.cells.empty()) return;
    throw InputError(fmt::format(
        "{} has {}, and at most 10,000 are printed; name an OUT file after it, such as out.tif",
        grid_.title(), notation::counted(grid_.shape().cells(), "cell")));
  }

  Report run() {
    grid_.require_some_data(control_);
    const double others_before = seconds_on_files();
    const Stopwatch watch;
    files_.memory().run(grid_, !files_.empty(), [&](std::uint64_t share) { solve(share); });
    report_.solve_seconds = watch.seconds() - (seconds_on_files() - others_before);
    report_.counters = {{"cells", grid_.shape().cells()}};
    if (request_.json) report_.input = recorded_input();
    report_gauges();
    files_.commit(report_);
    return std::move(report_);
  }

 private:
  [[nodiscard]] std::optional<Grid> load_weights() const {
    if (options_.weight == "cells" || options_.weight == "area") return std::nullopt;
    Grid weights = load_grid_file(options_.weight, {.memory = options_.grid.memory}, control_);
    study::require_same_grid(placement_of(weights), placement_of(grid_));
    if (weights.raster() != nullptr && grid_.raster() != nullptr &&
        !weights.raster()->shares_crs_with(*grid_.raster())) {
      throw InputError(fmt::format("{} and {} have different coordinate systems", weights.title(),
                                   grid_.title()));
    }
    return weights;
  }

  [[nodiscard]] std::vector<std::filesystem::path> inputs() const {
    std::vector<std::filesystem::path> files = grid_.files();
    if (weights_) std::ranges::copy(weights_->files(), std::back_inserter(files));
    std::ranges::copy(placed_.files, std::back_inserter(files));
    return files;
  }

  [[nodiscard]] bool prints_grid() const {
    return files_.empty() && grid_.shape().cells() <= kMaxPrintedCells;
  }

  [[nodiscard]] double seconds_on_files() const {
    return grid_.seconds_reading() + (weights_ ? weights_->seconds_reading() : 0) +
           files_.seconds_writing();
  }

  void solve(std::uint64_t share) {
    const bool has_tables = files_.has_table("streams") || files_.has_table("watershed");
    table_bytes_ = has_tables ? share / 6 : 0;
    const terrain::GridReader reader = grid_.reader(control_);
    terrain::PlannedGrid planned(reader, study::Drainage::rim_graphs(ground_), share - table_bytes_,
                                 control_);
    const terrain::ViewWindow heights = [&](const auto& window) { return planned.view(window); };
    study::Drainage drainage(find_directions(planned), ground_, planned.plan().control);
    // The graph of the flats was many small blocks, which glibc would keep.
    if (!planned.plan().holds_grid) malloc_trim(0);

    if (options_.holds_directions) drainage.require_no_loop();
    gauges_ = drainage.snap(placed_.cells, study::read_length(options_.snap));
    write_directions(drainage);
    if (files_.has_raster("accumulation")) write_accumulation(drainage);
    if (options_.needs_streams()) {
      const terrain::StreamNetwork streams =
          drainage.streams(study::read_area(options_.threshold), planned.plan().stream_bytes);
      write_streams(drainage, streams);
      if (files_.has_raster("hand")) {
        drainage.hand(streams, heights, grid_.units(), files_.writer<double>("hand"));
      }
    }
    if (options_.files.contains("watershed")) write_watersheds(drainage);
  }

  terrain::FlowStore find_directions(terrain::PlannedGrid& planned) const {
    if (!options_.holds_directions) {
      const auto outlets =
          study::choice_named<terrain::Outlets>(study::kOutletNames, options_.outlets);
      return planned.drain(ground_.sizes, outlets, {});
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
    if (weights_) {
      drainage.sums(windows_of(*weights_, control_), weights_->units(),
                    files_.writer<double>("accumulation"));
    } else if (options_.weight == "area") {
      drainage.areas(files_.writer<double>("accumulation"));
    } else {
      drainage.counts(files_.writer<std::uint64_t>("accumulation"));
    }
  }

  void write_streams(study::Drainage& drainage, const terrain::StreamNetwork& streams) {
    if (files_.has_raster("streams"))
      drainage.orders(streams, files_.writer<std::uint8_t>("streams"));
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
          if (files_.has_raster("watershed"))
            files_.writer<std::uint32_t>("watershed")(window, labels);
          if (files_.has_table("watershed")) tally.add(window, labels);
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

  [[nodiscard]] Json::Members recorded_input() const {
    Json::Members input = grid_.record();
    input.insert(input.end(),
                 {{"directions", options_.holds_directions},
                  {"codes", options_.codes},
                  {"outlets", options_.outlets},
                  {"weight", weights_ ? Json::object(weights_->record()) : Json(options_.weight)},
                  {"threshold", options_.threshold},
                  {"gauge", Json::array_of(placed_.cells, cell_json)},
                  {"snap", options_.snap}});
    record_ground(grid_, ground_, input);
    return input;
  }

  const DrainOptions& options_;
  const Request& request_;
  const Control& control_;
  study::FlowCodes codes_;
  Grid grid_;
  study::GroundSizes ground_;
  std::optional<Grid> weights_;
  PlacedGauges placed_;
  DrainFiles files_;
  std::uint64_t table_bytes_ = 0;  ///< What is kept back for tracing and writing shapes.
  std::vector<study::Gauge> gauges_;
  Report report_;
};

}  // namespace

Report run_drain(const DrainOptions& options, const SurfaceOperands& given,
                 const Request& request) {
  return DrainJob(options, given, request).run();
}

}  // namespace quintet::cli
