#include <fmt/format.h>

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "common/command/solver.hpp"
#include "common/core/parallel.hpp"
#include "common/core/stopwatch.hpp"
#include "common/text/encoding.hpp"
#include "common/text/sizes.hpp"
#include "quintet/terrain/depths.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/options.hpp"
#include "terrain/command/places.hpp"
#include "terrain/command/raster_set.hpp"
#include "terrain/command/surface.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/drainage.hpp"

namespace quintet::cli {
namespace {

/// Each is the name of an option, and of a key in the JSON's `files`.
constexpr std::array<std::string_view, 4> kDrainProducts = {"accumulation", "streams", "hand",
                                                            "watershed"};

template <class Read>
auto read_option(const Arguments& arguments, std::string_view option, const std::string& text,
                 Read read) try {
  return read(text);
} catch (const InputError& error) {
  arguments.fail(fmt::format("{}: {}", option, error.what()));
}

struct DrainOptions {
  explicit DrainOptions(const Arguments& arguments)
      : grid(grid_options(arguments)),
        holds_directions(arguments.has("--directions")),
        codes(*arguments.value("--codes")),
        outlets(*arguments.value("--outlets")),
        weight(*arguments.value("--weight")),
        threshold(*arguments.value("--threshold")),
        snap(*arguments.value("--snap")),
        creation_options(arguments.values("--co")) {
    read_option(arguments, "--threshold", threshold, study::read_area);
    read_option(arguments, "--snap", snap, study::read_length);
    for (const std::string& gauge : arguments.values("--gauge")) {
      gauges.push_back(read_option(arguments, "--gauge", gauge, notation::read_point));
    }
    for (const std::string_view product : kDrainProducts) {
      const std::string option = fmt::format("--{}", product);
      arguments.forbid_together(option, "--batch");
      const auto path = arguments.value(option);
      if (!path) continue;
      // Users expect lines and polygons in a GeoPackage, though it can hold a raster too.
      if (notation::equal_ignoring_case(std::filesystem::path(*path).extension().string(),
                                        ".gpkg")) {
        arguments.fail(option + " writes a raster, and no vectors; name a file such as out.tif");
      }
      files.emplace(product, *path);
    }
    arguments.forbid_together("--directions", "--hand");
    arguments.forbid_together("--directions", "--outlets");
    const auto require = [&](std::string_view option, bool is_used, std::string_view user) {
      if (arguments.has(option) && !is_used)
        arguments.fail(fmt::format("{} needs {}", option, user));
    };
    require("--weight", files.contains("accumulation"), "--accumulation");
    require("--threshold", needs_streams(), "--streams or --hand");
    require("--snap", !gauges.empty(), "a --gauge");
  }

  [[nodiscard]] bool needs_streams() const {
    return files.contains("streams") || files.contains("hand");
  }

  GridOptions grid;
  bool holds_directions;
  std::string codes;
  std::string outlets;
  std::string weight;
  std::string threshold;
  std::string snap;
  std::vector<std::string> creation_options;
  std::vector<notation::GivenPoint> gauges;
  std::map<std::string_view, std::string> files;
};

/// One grid's way from its cells to its files and its report.
class DrainJob {
 public:
  DrainJob(const DrainOptions& options, const SurfaceOperands& given, const Request& request)
      : options_(options),
        request_(request),
        control_(request.control),
        out_(given.out),
        grid_(load_grid(given.grid, options.grid, control_)),
        ground_(ground_sizes_of(grid_, control_)),
        weights_(load_weights()),
        rasters_(grid_, output_options(), options.grid.memory, control_) {
    for (const notation::GivenPoint& point : options.gauges) {
      gauges_.push_back(locate_with_data(grid_, point, "--gauge", control_));
    }
    add_rasters();
    require_room();
  }

  Report run() {
    grid_.require_some_data(control_);
    const Cells cells = read_cells();
    const Stopwatch watch;
    const auto codes = study::choice_named<study::FlowCodes>(study::kFlowCodeNames, options_.codes);
    std::vector<std::uint8_t> directions;
    if (options_.holds_directions) {
      directions = study::read_directions(cells.view(), codes);
    } else {
      directions.resize(grid_.shape().cells());
      terrain::drain(cells.view(), directions, ground_.sizes,
                     study::choice_named<terrain::Outlets>(study::kOutletNames, options_.outlets),
                     control_);
    }
    study::Drainage drainage({directions, grid_.shape()}, ground_, control_);
    if (options_.holds_directions) drainage.counts();  // This is what finds a loop.
    Report report;
    if (request_.json) report.input = recorded_input();
    report.witness = {{"gauges", snap_gauges(drainage)}};
    if (rasters_.has("accumulation")) write_accumulation(drainage);
    if (rasters_.has("watershed")) {
      std::vector<std::uint32_t> labels(directions.size());
      terrain::watersheds(drainage.flow(), gauges_, labels, control_);
      rasters_.write("watershed", labels);
    }
    if (options_.needs_streams()) write_streams(drainage, cells.view());
    report.solve_seconds = watch.seconds() - rasters_.seconds_writing();
    report.counters = {{"cells", directions.size()}};
    finish(study::write_directions(std::move(directions), codes), report);
    return report;
  }

 private:
  /// Unlike `Grid::read`, the engine's reader warns of a nodata value that nothing declares.
  [[nodiscard]] Cells read_cells() const {
    const terrain::GridReader reader = grid_.reader(control_);
    Cells cells(reader.shape, reader.encoding, grid_.layout().masked);
    reader.read_cells({{}, reader.shape}, cells.words.data());
    if (grid_.layout().masked) reader.read_valid({{}, reader.shape}, cells.valid.data());
    return cells;
  }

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

  [[nodiscard]] raster::OutputOptions output_options() const {
    raster::OutputOptions options{request_.overwrite, options_.creation_options, grid_.files()};
    if (weights_) std::ranges::copy(weights_->files(), std::back_inserter(options.inputs));
    return options;
  }

  void add_rasters() {
    using enum terrain::CellType;
    if (out_) rasters_.add("directions", *out_, uint8, terrain::kFlowNoData);
    for (const auto& [product, path] : options_.files) {
      if (product == "streams") {
        rasters_.add(product, path, uint8, terrain::kFlowNoData);
      } else if (product == "hand") {
        rasters_.add(product, path, terrain::depth_type(grid_.layout().type), NAN);
      } else if (product == "watershed") {
        rasters_.add(product, path, uint32, 0);
      } else if (options_.weight == "cells") {
        rasters_.add(product, path, grid_.shape().cells() > UINT32_MAX ? uint64 : uint32, 0);
      } else {
        rasters_.add(product, path, float64, NAN);
      }
    }
    const auto& transform = grid_.layout().transform;
    if (out_ && transform && transform->terms[5] > 0) {
      control_.warn(fmt::format("{} is stored south-up, and in the codes north is the row before",
                                grid_.title()));
    }
    if (!rasters_.empty()) return;
    if (!options_.creation_options.empty()) throw InputError("--co needs a file to apply to");
    if (is_printed() || (request_.json && !gauges_.empty())) return;
    throw InputError(fmt::format(
        "{} has {}, and at most 10,000 are printed; name an OUT file after it, such as out.tif",
        grid_.title(), notation::counted(grid_.shape().cells(), "cell")));
  }

  [[nodiscard]] bool is_printed() const {
    return rasters_.empty() && grid_.shape().cells() <= kMaxPrintedCells;
  }

  void require_room() const {
    constexpr std::uint64_t kBytesPerThread = 8 << 20;
    constexpr std::uint64_t kBytesPerRimCell = 160;
    const std::uint64_t height_bytes = terrain::size_of(grid_.layout().type);
    // Counts, areas, one product and its flags are held together, once the filled copy is gone.
    const bool has_products =
        options_.holds_directions || !options_.files.empty() || !gauges_.empty();
    const std::uint64_t product_bytes = 8 + (ground_.is_uniform() ? 0 : 8) + 8 + 3 +
                                        (weights_ ? terrain::size_of(weights_->layout().type) : 0);
    const std::uint64_t cells = grid_.shape().cells();
    const std::uint64_t bytes =
        cells * (height_bytes + 2 + (has_products ? product_bytes : height_bytes + 1)) +
        kBytesPerRimCell * (cells / 64 + grid_.shape().rows + grid_.shape().columns) +
        kBytesPerThread * thread_count(control_);
    rasters_.memory().run(grid_, !rasters_.empty(), [&](std::uint64_t share) {
      if (bytes <= share) return;
      throw LimitError(fmt::format("drain holds all of {} in memory, which takes {}", grid_.title(),
                                   notation::size_text(bytes)));
    });
  }

  Json snap_gauges(study::Drainage& drainage) {
    std::vector<Json> records;
    for (terrain::Cell& gauge : gauges_) {
      gauge = drainage.snap(gauge, study::read_length(options_.snap));
      const std::size_t index = gauge.row * grid_.shape().columns + gauge.column;
      records.push_back(Json::object({{"cell", cell_json(gauge)},
                                      {"cells", drainage.counts()[index]},
                                      {"area", drainage.area_at(index)}}));
    }
    return Json::array(std::move(records));
  }

  void write_accumulation(study::Drainage& drainage) {
    if (options_.weight == "cells") return rasters_.write("accumulation", drainage.counts());
    const terrain::FlowView& flow = drainage.flow();
    std::vector<double> sums;
    if (weights_) {
      sums =
          study::read_weights(weights_->read({{}, flow.shape}, control_).view(), weights_->units());
      terrain::accumulate_weights(flow, sums, control_);
    }
    sums.resize(flow.codes.size());
    for (std::size_t cell = 0; cell < sums.size(); ++cell) {
      if (!weights_) sums[cell] = drainage.area_at(cell);
      if (flow.codes[cell] == terrain::kFlowNoData) sums[cell] = NAN;
    }
    rasters_.write("accumulation", sums);
  }

  void write_streams(study::Drainage& drainage, const terrain::GridView& heights) {
    const terrain::FlowView& flow = drainage.flow();
    const std::vector<std::uint8_t> streams =
        drainage.streams(study::read_area(options_.threshold));
    if (rasters_.has("streams")) {
      std::vector<std::uint8_t> orders(streams.size());
      terrain::strahler_orders(flow, streams, orders, control_);
      for (std::size_t cell = 0; cell < orders.size(); ++cell) {
        if (flow.codes[cell] == terrain::kFlowNoData) orders[cell] = terrain::kFlowNoData;
      }
      rasters_.write("streams", orders);
    }
    if (rasters_.has("hand")) {
      std::vector<double> above(streams.size());
      terrain::height_above_drainage(heights, flow, streams, above, control_);
      for (double& height : above) height *= std::abs(grid_.units().scale);
      rasters_.write("hand", above);
    }
  }

  /// This must come before the gauges are snapped.
  [[nodiscard]] Json::Members recorded_input() const {
    Json::Members input = grid_.record();
    input.insert(input.end(),
                 {{"directions", options_.holds_directions},
                  {"codes", options_.codes},
                  {"outlets", options_.outlets},
                  {"weight", weights_ ? Json::object(weights_->record()) : Json(options_.weight)},
                  {"threshold", options_.threshold},
                  {"gauge", Json::array_of(gauges_, cell_json)},
                  {"snap", options_.snap}});
    if (grid_.is_raster_without_file()) {
      // Its cells are recorded inline, which does not say how large they are.
      std::vector<Json> rows;
      for (std::size_t row = 0; row < ground_.sizes.size(); ++row) {
        const auto [width, height, skew] = ground_.sizes[row];
        rows.push_back(Json::array({width, height, skew, ground_.areas[row]}));
      }
      input.emplace_back("cell_sizes", Json::array(std::move(rows)));
    }
    return input;
  }

  void finish(const std::vector<std::uint8_t>& directions, Report& report) {
    if (is_printed()) {
      const std::string text = notation::grid_text(
          {directions.data(), grid_.shape(), {terrain::CellType::uint8, terrain::kFlowNoData}});
      report.line = text;
      report.answer = levels_json(text);
    } else if (out_) {
      rasters_.write("directions", directions);
      report.answer = *out_;
    }
    rasters_.commit();
    report.witness.emplace_back("files",
                                Json::object({options_.files.begin(), options_.files.end()}));
    if (!rasters_.empty()) {
      report.witness.emplace_back("folder", std::filesystem::current_path().string());
    }
  }

  const DrainOptions& options_;
  const Request& request_;
  const Control& control_;
  std::optional<std::string> out_;
  Grid grid_;
  study::GroundSizes ground_;
  std::optional<Grid> weights_;
  RasterSet rasters_;
  std::vector<terrain::Cell> gauges_;
};

class DrainSolver final : public Solver {
 public:
  explicit DrainSolver(const Arguments& arguments) : options_(arguments) {}

  Report solve(const Operands& operands, const Request& request) override {
    return DrainJob(options_, split_surface_operands(operands), request).run();
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kGridFields;
  }

 private:
  DrainOptions options_;
};

std::vector<Option> drain_options() {
  return with_grid_options({
      {.name = "--codes",
       .help = "Whose numbers stand for the directions",
       .choices = {study::kFlowCodeNames.begin(), study::kFlowCodeNames.end()},
       .default_value = std::string(study::kFlowCodeNames[0])},
      outlets_option(),
      {"--directions", "", "GRID holds directions already, in --codes"},
      {"--accumulation", "FILE",
       "Write the sum of --weight over all that drains through each cell"},
      {.name = "--weight",
       .value = "FILE",
       .help = "What --accumulation adds up",
       .choices = {"cells", "area"},
       .default_value = "cells"},
      {"--streams", "FILE", "Write a raster of the streams' Strahler orders"},
      {"--hand", "FILE", "Write each cell's height above the first stream cell on its way"},
      {.name = "--threshold",
       .value = "AREA",
       .help = "What a stream drains at least, such as 5ha or 500cells",
       .default_value = std::string(study::kDefaultThreshold)},
      {.name = "--gauge",
       .value = "POINT",
       .help = "A place whose watershed is wanted; may be repeated",
       .repeats = true},
      {.name = "--snap",
       .value = "LENGTH",
       .help = "Move each gauge this far at most, such as 100m, to the cell that drains most",
       .default_value = "0"},
      {"--watershed", "FILE", "Write a raster of the gauges' watersheds, or else of all basins"},
      creation_option(),
  });
}

}  // namespace

Command drain_command() {
  return {
      .name = "drain",
      .summary = "Find each cell's way out of a grid, with streams and watersheds",
      .usage = {"GRID [OUT]"},
      .description =
          std::string(
              "GRID need not be filled, and must fit in memory. OUT gets the D8 flow "
              "directions: in esri codes 1 E, 2 SE, 4 S, 8 SW, 16 W, 32 NW, 64 N and 128 NE, "
              "with 0 where water leaves or ends. Slopes and areas are measured on the "
              "ground. With no file named, a grid of up to 10,000 cells is printed.\n")
              .append(kGridHelp)
              .append("\n")
              .append(kPointHelp),
      .options = drain_options(),
      .examples = {{"quintet drain '[[9,9,9],[9,1,5],[9,9,9]]'", "[[2,4,4],[1,1,0],[128,64,64]]"},
                   {"quintet drain dem.tif --gauge lonlat:10.3,0.4 --snap 300m --watershed w.tif",
                    ""}},
      .explains = false,
      .stops_cleanly = true,
      .run = run_solver<DrainSolver>,
      .verify = verify_drain,
  };
}

}  // namespace quintet::cli
