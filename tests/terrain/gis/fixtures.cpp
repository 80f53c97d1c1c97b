#include "terrain/gis/fixtures.hpp"

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include <stdexcept>

#include "terrain/gis/raster.hpp"

namespace quintet::test {
namespace {

void register_drivers() {
  if (GDALGetDriverCount() > 0) return;
  GDALAllRegister();
  CPLSetErrorHandler(CPLQuietErrorHandler);
}

void transfer_band(GDALRasterBand* band, GDALRWFlag direction, std::vector<double>& cells) {
  const int columns = band->GetXSize();
  const int rows = band->GetYSize();
  cells.resize(std::size_t{1} * rows * columns);
  if (band->RasterIO(direction, 0, 0, columns, rows, cells.data(), columns, rows, GDT_Float64, 0,
                     0) != CE_None) {
    throw std::runtime_error(CPLGetLastErrorMsg());
  }
}

}  // namespace

void write_band(GDALRasterBand* band, std::vector<double> cells) {
  transfer_band(band, GF_Write, cells);
}

std::string write_raster(const std::string& path, const Heights& heights, const RasterForm& form) {
  register_drivers();
  GDALDriverManager& drivers = *GetGDALDriverManager();
  const GDALDatasetUniquePtr draft(drivers.GetDriverByName("MEM")->Create(
      "", static_cast<int>(heights.columns), static_cast<int>(heights.rows), form.bands, form.type,
      nullptr));
  if (auto transform = form.transform) draft->SetGeoTransform(transform->data());
  if (OGRSpatialReference crs; form.epsg != 0 && crs.importFromEPSG(form.epsg) == OGRERR_NONE) {
    crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    draft->SetSpatialRef(&crs);
  }
  for (int number = 1; number <= form.bands; ++number) {
    GDALRasterBand* const band = draft->GetRasterBand(number);
    std::vector<double> cells = heights.heights;
    for (double& cell : cells) cell = std::isnan(cell) ? form.nodata.value_or(cell) : cell * number;
    write_band(band, cells);
    if (!form.nodata) continue;
    if (form.type == GDT_Int64) {
      band->SetNoDataValueAsInt64(static_cast<std::int64_t>(*form.nodata));
    } else if (form.type == GDT_UInt64) {
      band->SetNoDataValueAsUInt64(static_cast<std::uint64_t>(*form.nodata));
    } else {
      band->SetNoDataValue(*form.nodata);
    }
  }
  CPLStringList options;
  for (const char* const option : form.options) options.AddString(option);
  const GDALDatasetUniquePtr file(
      drivers.GetDriverByName(form.driver)
          ->CreateCopy(path.c_str(), draft.get(), FALSE, options.List(), nullptr, nullptr));
  if (!file) throw std::runtime_error("cannot write " + path);
  return path;
}

GDALDatasetUniquePtr open_raster(const std::string& path, GDALAccess access) {
  register_drivers();
  GDALDatasetUniquePtr dataset(GDALDataset::FromHandle(GDALOpen(path.c_str(), access)));
  if (!dataset) throw std::runtime_error("cannot open " + path);
  return dataset;
}

Heights read_raster(const std::string& path) {
  const GDALDatasetUniquePtr dataset = open_raster(path);
  GDALRasterBand* const band = dataset->GetRasterBand(1);
  Heights heights{static_cast<std::size_t>(band->GetYSize()),
                  static_cast<std::size_t>(band->GetXSize())};
  std::vector<double> mask;
  transfer_band(band, GF_Read, heights.heights);
  transfer_band(band->GetMaskBand(), GF_Read, mask);
  for (std::size_t i = 0; i < mask.size(); ++i) {
    if (mask[i] == 0) heights.heights[i] = kHole;
  }
  return heights;
}

Heights widened(const check::Terrain<float>& terrain) {
  return {terrain.rows, terrain.columns, {terrain.heights.begin(), terrain.heights.end()}};
}

std::string mosaic_text(const std::vector<std::string>& sources, int rows, int columns_each) {
  std::string text = fmt::format(
      R"(<VRTDataset rasterXSize="{}" rasterYSize="{}"><VRTRasterBand dataType="Float64" band="1">)",
      columns_each * sources.size(), rows);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    text += fmt::format(
        R"(<SimpleSource><SourceFilename>{0}</SourceFilename><SourceBand>1</SourceBand>)"
        R"(<SrcRect xOff="0" yOff="0" xSize="{1}" ySize="{2}"/>)"
        R"(<DstRect xOff="{3}" yOff="0" xSize="{1}" ySize="{2}"/></SimpleSource>)",
        sources[i], columns_each, rows, i * columns_each);
  }
  return text + "</VRTRasterBand></VRTDataset>";
}

::testing::AssertionResult same_cells(const std::vector<double>& actual,
                                      const std::vector<double>& expected) {
  if (actual.size() != expected.size()) {
    return ::testing::AssertionFailure() << actual.size() << " cells, not " << expected.size();
  }
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] == expected[i] || (std::isnan(actual[i]) && std::isnan(expected[i]))) continue;
    return ::testing::AssertionFailure()
           << fmt::format("cell {} is {}, not {}", i, actual[i], expected[i]);
  }
  return ::testing::AssertionSuccess();
}

std::vector<double> cells_read_from(const std::string& name, std::optional<int> band) {
  const auto reader = raster::open(name, {.band = band}, {});
  const raster::Layout& layout = reader->layout();
  const raster::Window whole{{}, layout.shape};
  std::vector<std::uint64_t> words(layout.shape.cells());
  std::vector<std::uint8_t> valid(layout.shape.cells(), 1);
  reader->read(whole, words.data());
  if (layout.masked) reader->read_valid(whole, valid.data());
  const terrain::GridView view(words.data(), layout.shape, layout.encoding(), 0, {valid.data()});
  std::vector<double> cells;
  for (std::size_t i = 0; i < valid.size(); ++i) {
    const auto height = view.at({i / layout.shape.columns, i % layout.shape.columns});
    cells.push_back(
        height ? std::visit([](auto cell) { return static_cast<double>(cell); }, *height) : kHole);
  }
  return cells;
}

}  // namespace quintet::test
