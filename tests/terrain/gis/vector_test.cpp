#include "terrain/gis/vector.hpp"

#include <fmt/format.h>
#include <gdal_utils.h>
#include <ogrsf_frmts.h>
#include <sys/resource.h>
#include <cmath>

#include <csignal>
#include <filesystem>

#include "check/random.hpp"
#include "terrain/gis/fixtures.hpp"
#include "terrain/gis/outlines.hpp"
#include "terrain/gis/output_set.hpp"

namespace quintet::test {
namespace {

using raster::Point;
using raster::Schema;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Bytes = std::vector<std::uint8_t>;

Bytes cells_under(const study::Geometry& shape, terrain::Shape grid,
                  study::Cover cover = study::Cover::centres) {
  Bytes cells(grid.cells());
  study::footprint_of(shape, cover, grid, raster::rasterize)
      .mark({{}, grid}, cells.data(), grid.columns);
  return cells;
}

/// A raster of 20 by 30 cells of 10 m in UTM zone 32, with a folder around it.
class VectorFiles : public ::testing::Test {
 protected:
  static constexpr std::string_view kDike =
      R"({"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"EPSG:32632"}},
      "features":[{"type":"Feature","properties":{"crest":2.5,"owner":"Zoë"},"geometry":
      {"type":"LineString","coordinates":[[500015,5599975],[500255,5599845]]}}]})";

  void place(Transform transform, int epsg) {
    const std::string path = write_raster(folder / "dem.tif", {20, 30, std::vector<double>(600)},
                                          {.transform = transform, .epsg = epsg});
    dem = raster::open(path, {}, {});
    frame = {{20, 30}, dem.get(), "'dem.tif'"};
  }
  void SetUp() override { place({500000, 10, 0, 5600000, 0, -10}, 32632); }

  raster::VectorFile read(const std::string& name) {
    return raster::read_vector(name, frame, control);
  }

  std::string converted(const std::string& name, std::vector<const char*> arguments) {
    arguments.push_back(nullptr);
    auto* options = GDALVectorTranslateOptionsNew(const_cast<char**>(arguments.data()), nullptr);
    GDALDatasetH source = GDALOpenEx(std::string(kDike).c_str(), GDAL_OF_VECTOR, {}, {}, {});
    GDALClose(GDALVectorTranslate((folder / name).c_str(), nullptr, 1, &source, options, nullptr));
    GDALClose(source);
    GDALVectorTranslateOptionsFree(options);
    return folder / name;
  }

  raster::OutputSet outputs(Overwrite overwrite = Overwrite::no,
                            std::vector<std::filesystem::path> inputs = {}) {
    return {frame, overwrite, std::move(inputs), control};
  }

  ScratchFolder folder;
  std::unique_ptr<raster::Reader> dem;
  raster::Frame frame;
  std::vector<std::string> warnings;
  Control control{.on_warning = [this](std::string_view text) { warnings.emplace_back(text); }};
  const Schema lakes{Schema::Shapes::polygons,
                     {{"cells", study::Column::Type::integer}, {"volume"}, {"next"}}};
  const study::Feature lake{{std::int64_t{5'000'000'000}, 1.25e12, {}},
                            {.polygons = {{{{1, 1}, {4, 1}, {4, 3}, {1, 3}, {1, 1}}}}}};
};

TEST_F(VectorFiles, EachFormatAndSystemGivesTheSameShapes) {
  for (const char* name :
       {"a.gpkg", "a.shp", "a.geojson", "a.kml", "a.fgb", "a.gml", "a.shp.zip"}) {
    for (const std::string system : {"32632", "4326", "3857"}) {
      SCOPED_TRACE(system + name);
      const auto file = read(converted(system + name, {"-t_srs", ("EPSG:" + system).c_str()}));
      ASSERT_EQ(file.table.rows.size(), 1);
      const study::Feature& dike = file.table.rows[0];
      EXPECT_TRUE(raster::is_same_place(dike.geometry.lines.at(0).at(0), {1.5, 2.5}));
      EXPECT_TRUE(raster::is_same_place(dike.geometry.lines.at(0).at(1), {25.5, 15.5}));
      EXPECT_EQ(dike.values.at(*file.table.find("CREST")), study::Value(2.5));
      EXPECT_EQ(dike.values.at(*file.table.find("owner")), study::Value("Zoë"));
      EXPECT_EQ(file.files.at(0), folder / (system + name));
    }
  }
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT(read(folder / "4326a.shp").files, ::testing::Contains(folder / "4326a.prj"));
}

TEST_F(VectorFiles, ShapesWithNoSystemOrOffTheRasterAreReported) {
  converted("bare.shp", {});
  std::filesystem::remove(folder / "bare.prj");
  read(folder / "bare.shp");
  read(folder.write("bare.geojson", R"({"type":"Point","coordinates":[500015,5599975]})"));
  read(folder.write("two.csv", "x,y\n500015,5599975\n0,0\n"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("bare.shp' has no coordinate system"),
                                    HasSubstr("bare.geojson' has no coordinate system"),
                                    HasSubstr("two.csv' has no coordinate system"),
                                    HasSubstr("1 of the 2 shapes")));

  const std::string far = converted("far.gpkg", {"-a_srs", "EPSG:32633"});
  EXPECT_THAT(thrown<InputError>([&] { read(far); }),
              AllOf(HasSubstr("miss 'dem.tif'"), HasSubstr("x 500000 to 500300")));
  EXPECT_EQ(raster::read_vector(far, frame, {}, raster::Misses::allowed).table.rows.size(), 1);
  EXPECT_THAT(
      thrown<InputError>([&] { read(converted("mars.gpkg", {"-a_srs", "+proj=eqc +R=3396190"})); }),
      AllOf(HasSubstr("cannot be related"), Not(HasSubstr("["))));
}

TEST_F(VectorFiles, BadFilesAreRefusedWithTheirCause) {
  const auto refusal = [this](const std::string& name) {
    return thrown<std::runtime_error>([&] { read(name); });
  };
  EXPECT_THAT(refusal(folder / "none.gpkg"), HasSubstr("no such file"));
  EXPECT_THAT(refusal(folder / "dem.tif"), HasSubstr("no vector format"));
  EXPECT_THAT(refusal(folder.write("names.csv", "a,b\n1,2\n")), HasSubstr("no shapes"));
  EXPECT_THAT(refusal(folder.write("cut.geojson", kDike.substr(0, 200))), HasSubstr("cannot"));
  const std::string cut = converted("cut.shp", {});
  std::filesystem::resize_file(cut, std::filesystem::file_size(cut) - 10);
  EXPECT_THAT(refusal(cut), HasSubstr("cut short"));
}

TEST_F(VectorFiles, OneLayerCanBeChosen) {
  converted("all.gpkg", {"-nln", "dikes"});
  const std::string path = converted("all.gpkg", {"-update", "-nln", "roads"});
  EXPECT_EQ(read(path + "|layername=roads").table.rows.size(), 1);
  EXPECT_EQ(read(path).table.rows.size(), 2);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("'dikes', 'roads'")));
  EXPECT_THAT(thrown<InputError>([&] { read(path + "|layername=sea"); }), HasSubstr("'dikes'"));
}

TEST_F(VectorFiles, ShapesAsLargeAsTheGlobeLandWhereTheyShould) {
  const auto west_of = [this](double longitude) {
    const std::string text = fmt::format(
        R"({{"type":"Polygon","coordinates":[[[-170,-80],[{0},-80],[{0},80],[-170,80],[-170,-80]]]}})",
        longitude);
    const auto file = read(folder.write("sea.geojson", text));
    const Bytes cells = cells_under(file.table.rows.at(0).geometry, frame.shape);
    return std::ranges::count(cells, 1);
  };
  place({499900, 10, 0, 5600000, 0, -10}, 32632);  // The zone's meridian, 9 E, is at x 500000.
  EXPECT_EQ(west_of(9), 20 * 10);
  place({200, 1, 0, 10, 0, -1}, 4326);
  EXPECT_EQ(west_of(-153), 20 * 7);
}

TEST_F(VectorFiles, WrittenFeaturesLieOnTheMapInEachFormat) {
  for (const char* name : {"o.gpkg", "o.shp", "o.geojson", "o.fgb", "o.gml", "o.sqlite"}) {
    SCOPED_TRACE(name);
    auto files = outputs();
    files.add_vector("lakes", folder / name, lakes).write(lake);
    files.commit();
    const GDALDatasetUniquePtr file(GDALDataset::Open((folder / name).c_str(), GDAL_OF_VECTOR));
    OGRLayer* layer = file->GetLayer(0);
    EXPECT_STREQ(layer->GetSpatialRef()->GetAuthorityCode(nullptr), "32632");
    const OGRFeatureUniquePtr row(layer->GetNextFeature());
    EXPECT_EQ(row->GetFieldAsInteger64("cells"), 5'000'000'000);
    EXPECT_EQ(row->GetFieldAsDouble("volume"), 1.25e12);
    EXPECT_FALSE(row->IsFieldSetAndNotNull(row->GetFieldIndex("next")));
    OGREnvelope bounds;
    row->GetGeometryRef()->getEnvelope(&bounds);
    EXPECT_THAT((std::array{bounds.MinX, bounds.MaxX, bounds.MinY, bounds.MaxY}),
                ElementsAre(500010, 500040, 5599970, 5599990));
  }
}

TEST_F(VectorFiles, TextStaysTextInATable) {
  auto files = outputs();
  const Schema schema{.columns = {{"name", study::Column::Type::text}, {"level"}}};
  auto& printed = files.add_vector("gauges", "-", schema);
  auto& saved = files.add_vector("table", folder / "t.csv", schema);
  for (const char* name : {"=1+1", "a \"b\", c", "plain"}) {
    for (auto* table : {&printed, &saved}) table->write({{name, -0.5}});
  }
  files.commit();
  EXPECT_EQ(printed.text(), "name,level\n\"'=1+1\",-0.5\n\"a \"\"b\"\", c\",-0.5\nplain,-0.5");
  EXPECT_EQ(read_file(folder / "t.csv"), printed.text() + "\n");
}

TEST_F(VectorFiles, AllFilesAppearOrNoneAndNoInputIsReplaced) {
  const std::string index = folder.write("lakes.dbf", "old");
  {
    auto files = outputs();
    files.add_vector("table", folder / "t.csv", lakes).write(lake);
    files.add_vector("lakes", folder / "lakes.shp", lakes).write(lake);
    EXPECT_THAT(thrown<InputError>([&] { files.add_file("route", folder / "./t.csv"); }),
                HasSubstr("both the table and the route"));
    EXPECT_THAT(thrown<InputError>([&] { files.add_vector("x", folder / "x.tif", lakes); }),
                HasSubstr("try .gpkg"));
    EXPECT_THAT(thrown<InputError>([&] { files.commit(); }), HasSubstr("lakes.dbf' exists"));
  }
  EXPECT_THAT(thrown<InputError>([&] {
                outputs(Overwrite::yes, {index}).add_vector("lakes", folder / "lakes.shp", lakes);
              }),
              HasSubstr("it is an input"));
  EXPECT_EQ(folder.entries(), 2);

  folder.write("lakes.shp", "old");
  folder.write("lakes.qix", "an index of the old shapes");
  auto files = outputs(Overwrite::yes);
  files.add_vector("lakes", folder / "lakes.shp", lakes).write(lake);
  files.commit();
  EXPECT_FALSE(std::filesystem::exists(folder / "lakes.qix"));
  EXPECT_EQ(read(folder / "lakes.shp").table.rows.size(), 1);
}

TEST_F(VectorFiles, AFileThatIsCutShortNeverAppears) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{150'000, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::vector<std::string> errors;
  for (const char* name : {"o.geojson", "o.gpkg", "o.shp", "o.fgb", "o.gml", "o.geojsonl"}) {
    errors.push_back(thrown<IoError>([&] {
      auto files = outputs();
      auto& file = files.add_vector("lakes", folder / name, lakes);
      for (int i = 0; i < 1500; ++i) file.write(lake);
      files.commit();
    }));
  }
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(errors, ::testing::Each(HasSubstr("cannot write")));
  EXPECT_EQ(folder.entries(), 1);
}

TEST(Footprints, APolygonTakesTheCellsWhoseCentresItHolds) {
  check::Random random(1);
  const terrain::Shape grid{700, 900};  // Large enough to be rasterised in pieces.
  const auto place = [&] { return std::lerp(-300, 1200, random.unit()); };
  study::Line ring(12);
  for (Point& point : ring) point = {place(), place()};
  ring.push_back(ring[0]);
  const Bytes cells = cells_under({.polygons = {{ring}}}, grid);
  for (std::uint64_t i = 0; i < grid.cells(); i += 7) {
    const Point centre = study::centre_of({i / grid.columns, i % grid.columns});
    bool inside = false;
    for (std::size_t k = 1; k < ring.size(); ++k) {
      const Point a = ring[k - 1];
      const Point b = ring[k];
      inside ^= (a.y > centre.y) != (b.y > centre.y) &&
                a.x + (centre.y - a.y) / (b.y - a.y) * (b.x - a.x) > centre.x;
    }
    ASSERT_EQ(cells[i], inside) << i;
  }
}

TEST(Footprints, LinesAndPointsTakeTheCellsThatTheyTouch) {
  const study::Geometry shapes{{{0.2, 2.9}}, {{{0.1, 0.1}, {3.9, 1.6}}}};
  EXPECT_EQ(cells_under(shapes, {3, 4}), (Bytes{1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0}));
  const study::Geometry sliver{.polygons = {{{{0.1, 0.1}, {1.2, 0.1}, {0.1, 0.2}, {0.1, 0.1}}}}};
  EXPECT_EQ(cells_under(sliver, {1, 3}), (Bytes{0, 0, 0}));
  EXPECT_EQ(cells_under(sliver, {1, 3}, study::Cover::touched), (Bytes{1, 1, 0}));
}

TEST(Footprints, SealingClosesEachCorner) {
  Bytes cells(9);
  study::Footprint({{0, 0, 1}, {1, 1, 2}, {2, 0, 1}}).sealed().mark({{}, {3, 3}}, cells.data(), 3);
  EXPECT_EQ(cells, (Bytes{1, 1, 0, 1, 1, 0, 1, 0, 0}));
}

TEST(Outlines, HoldExactlyTheirCellsForAnyWindowsAndMemory) {
  check::Random random(2);
  const terrain::Shape grid{24, 30};
  std::vector<std::uint32_t> labels(grid.cells());
  for (auto& label : labels) label = random.below(5);
  const auto between = [&](std::uint32_t first, std::uint32_t last) {
    Bytes cells;
    for (const auto label : labels) cells.push_back(label >= first && label <= last);
    return cells;
  };
  for (const auto& [side, memory] : {std::pair{6U, 0}, {3U, 12'000}, {1U, 1 << 20}}) {
    raster::Outlines outlines(memory, {});
    for (std::uint64_t column = 0; column < grid.columns; column += side) {
      for (std::uint64_t row = 0; row < grid.rows; row += side) {
        outlines.add({{row, column}, {side, side}}, &labels[row * grid.columns + column],
                     grid.columns);
      }
    }
    for (const std::uint32_t label : {1, 2, 4, 5, 3}) {
      EXPECT_EQ(cells_under(outlines.of(label), grid), between(label, label));
      EXPECT_EQ(cells_under(outlines.up_to(label), grid), between(1, label));
    }
  }
}

TEST_F(VectorFiles, OutlinesAreValidPolygons) {
  check::Random random(3);
  std::vector<std::uint32_t> wet(frame.shape.cells());
  for (auto& cell : wet) cell = random.below(3) > 0;
  raster::Outlines outlines(1 << 20, {});
  outlines.add({{}, frame.shape}, wet.data(), frame.shape.columns);
  auto files = outputs();
  files.add_vector("lakes", folder / "o.gpkg", {Schema::Shapes::polygons})
      .write({{}, outlines.of(1)});
  files.commit();
  const GDALDatasetUniquePtr file(GDALDataset::Open((folder / "o.gpkg").c_str(), GDAL_OF_VECTOR));
  const OGRFeatureUniquePtr row(file->GetLayer(0)->GetNextFeature());
  EXPECT_TRUE(row->GetGeometryRef()->IsValid());
  EXPECT_EQ(row->GetGeometryRef()->toMultiPolygon()->get_Area(), 100 * std::ranges::count(wet, 1));
}

}  // namespace
}  // namespace quintet::test
