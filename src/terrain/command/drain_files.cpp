#include "terrain/command/drain_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/core/stopwatch.hpp"
#include "common/text/encoding.hpp"
#include "quintet/terrain/depths.hpp"
#include "terrain/gis/offline.hpp"
#include "terrain/study/drainage_tables.hpp"
#include "terrain/study/flow_weights.hpp"

namespace quintet::cli {
namespace {

Json drainage_row_json(std::span<const study::Column> columns, const study::Feature& feature) {
  Json::Members members;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto* const whole = std::get_if<std::int64_t>(&feature.values[i]);
    const auto* const real = std::get_if<double>(&feature.values[i]);
    members.emplace_back(columns[i].name, Json());
    if (whole != nullptr) members.back().second = *whole;
    if (real != nullptr) members.back().second = *real;
  }
  return Json::object(std::move(members));
}

bool names_geotiff(const std::string& path, const std::string& format) {
  const std::string kind =
      format.empty() ? std::filesystem::path(path).extension().string() : format;
  return std::ranges::any_of(std::array{".tif", ".tiff", "GTiff", "COG"}, [&](const char* name) {
    return notation::equal_ignoring_case(kind, name);
  });
}

/// Other formats than GeoTIFF may turn a south-up grid's rows over, but would not turn its codes.
void check_south_up(const Grid& grid, const std::string& out, const std::string& format,
                    const Control& control) {
  const auto& transform = grid.layout().transform;
  if (transform && transform->is_south_up() && !names_geotiff(out, format)) {
    throw InputError(fmt::format(
        "{} is stored south-up, and a format that turns its rows over would make the directions "
        "wrong; write them to a .tif",
        grid.title()));
  }
  study::warn_if_south_up({grid.shape(), grid.title(), transform}, control);
}

}  // namespace

DrainFiles::DrainFiles(const Grid& grid, const DrainOptions& options,
                       std::optional<std::string> out, std::vector<std::filesystem::path> inputs,
                       const MemoryBound& memory, const Request& request)
    : grid_(grid),
      options_(options),
      request_(request),
      out_(std::move(out)),
      memory_(memory),
      set_({grid.shape(), grid.raster(), grid.title()}, request.overwrite, std::move(inputs),
           request.control) {
  if (out_) add_raster("directions", *out_, terrain::CellType::uint8, terrain::kFlowNoData);
  for (const auto& [role, path] : options.files) add_product(role, path);
  if (out_) check_south_up(grid, *out_, options.grid.format, request.control);
  if (rasters_.empty() && !options.creation_options.empty()) {
    throw InputError("--co needs a raster file to apply to");
  }
  if (!out_ && !options.grid.format.empty()) throw InputError("--format needs an OUT to apply to");
}

void DrainFiles::add_product(std::string_view role, const std::string& path) {
  using enum terrain::CellType;
  using Shapes = raster::Schema::Shapes;
  const bool is_table = raster::names_vector_file(path);
  if (role == "streams") {
    if (!is_table) return add_raster(role, path, uint8, terrain::kFlowNoData);
    add_table(role, path, {Shapes::lines, study::stream_columns()});
  } else if (role == "watershed") {
    if (!is_table) return add_raster(role, path, uint32, 0);
    add_table(role, path, {Shapes::polygons, study::watershed_columns()});
  } else if (path == "-") {
    throw InputError(fmt::format("--{0} writes a raster; name a file such as {0}.tif", role));
  } else if (role == "hand") {
    add_raster(role, path, terrain::depth_type(grid_.layout().type), NAN);
  } else if (options_.weight == "cells") {
    add_raster(role, path, study::count_type(grid_.shape()), 0);
  } else {
    add_raster(role, path, float64, NAN);
  }
}

void DrainFiles::add_raster(std::string_view role, const std::string& path, terrain::CellType type,
                            raster::Number nodata) {
  const raster::Layout layout{.shape = grid_.shape(),
                              .type = type,
                              .nodata = nodata,
                              .transform = grid_.layout().transform};
  raster::OutputOptions options;
  options.creation_options = options_.creation_options;
  options.memory = memory_.spare() / 4;
  if (role == "directions") options.format = options_.grid.format;
  raster::forbid_sockets();
  raster::Output& output = set_.add_raster(std::string(role), path, layout, std::move(options));
  memory_ = memory_.leaving_for(output);
  rasters_.emplace(role, RasterFile{layout, &output});
}

void DrainFiles::add_table(std::string_view role, const std::string& path,
                           const raster::Schema& schema) {
  if (path == "-" && printed_ != nullptr) {
    throw InputError("only one of the streams and the watershed can be printed");
  }
  if (!raster::names_plain_table(path)) raster::forbid_sockets();
  raster::VectorOutput& output = set_.add_vector(std::string(role), path, schema);
  if (output.is_printed()) printed_ = &output;
  tables_.emplace(role, TableFile{schema.columns, &output});
}

template <class Value>
terrain::TakeWindow<Value> DrainFiles::writer(std::string_view role) {
  return [this, &file = rasters_.at(role)](const terrain::Window& window,
                                           std::span<const Value> cells) {
    const Stopwatch watch;
    const terrain::Plane<const Value> plane{cells.data(), {{}, window.shape}};
    file.output->write(window, [&](const terrain::Window& part, const raster::TakeCells& take) {
      raster::with_cell_type(file.layout.type, [&]<class Stored>(Stored) {
        std::vector<Stored> stored(part.shape.cells());
        for (std::uint64_t row = 0; row < part.shape.rows; ++row) {
          const Value* const first = plane.row_of(part, row);
          std::transform(first, first + part.shape.columns, &stored[row * part.shape.columns],
                         [](Value value) { return static_cast<Stored>(value); });
        }
        take({stored.data(), part.shape, file.layout.encoding()});
      });
    });
    seconds_writing_ += watch.seconds();
  };
}

template terrain::TakeWindow<std::uint8_t> DrainFiles::writer(std::string_view);
template terrain::TakeWindow<std::uint32_t> DrainFiles::writer(std::string_view);
template terrain::TakeWindow<std::uint64_t> DrainFiles::writer(std::string_view);
template terrain::TakeWindow<double> DrainFiles::writer(std::string_view);

void DrainFiles::write(std::string_view role, const study::Feature& feature) {
  const Stopwatch watch;
  const TableFile& file = tables_.at(role);
  if (request_.json && file.output == printed_) {
    printed_rows_.push_back(drainage_row_json(file.columns, feature));
  } else {
    file.output->write(feature);
  }
  seconds_writing_ += watch.seconds();
}

void DrainFiles::commit(Report& report) {
  if (!rasters_.empty()) memory_.release_to_gdal();
  set_.commit();
  if (out_) report.answer = *out_;
  if (printed_ != nullptr) {
    report.line = printed_->text();
    report.witness.emplace_back("table", Json::array(std::move(printed_rows_)));
  }
  report.witness.emplace_back("files",
                              Json::object({options_.files.begin(), options_.files.end()}));
  if (!empty()) report.witness.emplace_back("folder", std::filesystem::current_path().string());
}

}  // namespace quintet::cli
