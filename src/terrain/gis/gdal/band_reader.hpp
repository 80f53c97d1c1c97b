#pragma once

#include <optional>
#include <string>
#include <vector>

#include "terrain/gis/gdal/ascii_grid.hpp"
#include "terrain/gis/gdal/colour_bands.hpp"
#include "terrain/gis/gdal/crs.hpp"
#include "terrain/gis/gdal/decoders.hpp"
#include "terrain/gis/gdal/session.hpp"
#include "terrain/gis/raster.hpp"
#include "terrain/study/cell_meaning.hpp"

namespace quintet::raster::gdal {

class BandReader final : public Reader {
 public:
  BandReader(std::string name, const ReadOptions& options, const Control& control);

  [[nodiscard]] const Layout& layout() const override { return layout_; }
  [[nodiscard]] Shape block() const override;
  [[nodiscard]] std::size_t cached_cell_bytes() const override;
  void read(const Window& window, void* cells) override;
  void read_valid(const Window& window, std::uint8_t* valid) override;
  [[nodiscard]] const std::vector<std::filesystem::path>& files() const override { return files_; }
  [[nodiscard]] bool has_crs() const override { return crs() != nullptr; }
  void from_lonlat(std::span<Point> points) override;
  void to_lonlat(std::span<Point> points) override;
  [[nodiscard]] bool is_geographic() const override;
  [[nodiscard]] MapUnits map_units() const override;
  [[nodiscard]] std::string height_unit() const override;
  [[nodiscard]] bool shares_crs_with(const Reader& other) const override;

  [[nodiscard]] const Crs& crs() const { return crs_; }

  /// Gives `target` this raster's place on the map, its pixel convention and its unit of height.
  void copy_georeferencing(GDALDatasetH target) const;

 private:
  [[nodiscard]] terrain::Declaration declaration() const;
  void find_masks();

  std::string name_;
  Dataset dataset_;
  GDALRasterBandH band_;
  std::unique_ptr<Decoders> decoders_;
  std::optional<AsciiGrid> ascii_;
  std::optional<ColourBands> colours_;
  GDALDataType stored_type_ = GDT_Unknown;
  terrain::CellMeaning meaning_{terrain::Declaration()};
  std::vector<GDALRasterBandH> masks_;
  std::vector<std::filesystem::path> files_;
  Layout layout_;
  Crs crs_;
};

}  // namespace quintet::raster::gdal
