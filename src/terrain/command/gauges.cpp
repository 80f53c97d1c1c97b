#include "terrain/command/gauges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "common/command/input_file.hpp"
#include "common/text/encoding.hpp"
#include "terrain/command/loading.hpp"
#include "terrain/command/places.hpp"
#include "terrain/gis/vector.hpp"
#include "terrain/study/gauges.hpp"
#include "terrain/text/pairs.hpp"

namespace quintet::cli {
namespace {

bool names_gauge_table(const std::string& path) {
  const std::string extension = std::filesystem::path(path).extension();
  return (extension.empty() && !std::filesystem::is_directory(path)) ||
         std::ranges::any_of(std::array{".csv", ".tsv", ".txt"}, [&](std::string_view known) {
           return notation::equal_ignoring_case(extension, known);
         });
}

class GaugePlacer {
 public:
  GaugePlacer(const Grid& grid, const Control& control)
      : grid_(grid),
        control_(control),
        placement_(placement_of(grid)),
        cells_(windows_of(grid, control)) {}

  void add(const std::string& given) {
    if (notation::is_meant_as_source(given)) return add_point(notation::read_point(given), name());
    std::error_code ignored;
    if (given != "-" && !is_gdal_name(given) &&
        !std::filesystem::exists(given.substr(0, given.find("|layername=")), ignored)) {
      throw InputError(
          fmt::format("--gauge: {} is no file, and is not a point; write cell:ROW,COL, xy:X,Y or "
                      "lonlat:LON,LAT",
                      notation::quote(given)));
    }
    const std::size_t before = placed.cells.size();
    if (names_gauge_table(given)) {
      add_table(given);
    } else {
      add_features(given);
    }
    if (placed.cells.size() == before) {
      throw InputError(fmt::format("--gauge: {} holds no points", notation::quote(given)));
    }
  }

  PlacedGauges placed;

 private:
  [[nodiscard]] std::string name() const {
    return fmt::format("gauge {}", placed.cells.size() + 1);
  }

  void add_point(const notation::GivenPoint& point, const std::string& gauge) {
    placed.cells.push_back(study::locate_gauge(placement_, cells_, point, gauge));
  }

  void add_table(const std::string& path) {
    const notation::Text text = InputFile(path).read_text();
    placed.files.emplace_back(path);
    for (const notation::GivenGauge& gauge : notation::read_gauges(text, control_.on_warning)) {
      try {
        add_point(gauge.point, name());
      } catch (const InputError& error) {
        text.fail(gauge.source, error.what());
      }
    }
  }

  void add_features(const std::string& path) {
    const raster::VectorFile file = raster::read_vector(
        path, {grid_.shape(), grid_.raster(), grid_.title()}, control_, raster::Misses::allowed);
    placed.files.insert(placed.files.end(), file.files.begin(), file.files.end());
    for (const study::Feature& feature : file.table.rows) {
      const auto text = std::ranges::find_if(feature.values, [](const study::Value& value) {
        return std::holds_alternative<std::string>(value);
      });
      const std::string source = fmt::format(
          " ({}in {})",
          text == feature.values.end() ? "" : notation::quote(std::get<std::string>(*text)) + ' ',
          notation::quote(path));
      if (!feature.geometry.lines.empty() || !feature.geometry.polygons.empty()) {
        throw InputError(name() + source + " is a line or a polygon, and gauges must be points");
      }
      for (const raster::Point point : feature.geometry.points) {
        placed.cells.push_back(study::locate_gauge(placement_, cells_, point, name() + source));
      }
    }
  }

  const Grid& grid_;
  const Control& control_;
  study::Placement placement_;
  terrain::ViewWindow cells_;
};

}  // namespace

PlacedGauges place_gauges(const Grid& grid, std::span<const std::string> given,
                          const Control& control) {
  GaugePlacer placer(grid, control);
  for (const std::string& gauge : given) placer.add(gauge);
  return std::move(placer.placed);
}

terrain::ViewWindow windows_of(const Grid& grid, const Control& control) {
  return [&grid, &control,
          held = std::make_shared<std::optional<Cells>>()](const terrain::Window& window) {
    held->reset();
    return held->emplace(grid.read(window, control)).view();
  };
}

}  // namespace quintet::cli
