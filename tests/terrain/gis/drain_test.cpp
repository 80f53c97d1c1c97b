#include <ogrsf_frmts.h>

#include "check/terrain/landscapes.hpp"
#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

class DrainCommand : public ::testing::Test {
 protected:
  std::string path(const std::string& name) const { return folder_ / name; }

  std::string hills(const RasterForm& form, std::size_t side = 60) {
    auto terrain = check::fractal_terrain(side, side, 3);
    terrain.heights[5] = NAN;
    return write_raster(path("hills.tif"), widened(terrain), form);
  }

  Words with_every_product(Words words) const {
    for (const std::string product : {"accumulation", "streams", "hand", "watershed"}) {
      words.insert(words.end(), {"--" + product, path(product + ".tif")});
    }
    return words;
  }

  /// The area that drains through the last cell of a row that falls to the east.
  double row_area(const Transform& transform, int epsg) {
    const std::string file =
        write_raster(path("row.tif"), {1, 4, {4, 3, 2, 1}}, {.transform = transform, .epsg = epsg});
    return json_result({"drain", file, "--gauge", "cell:0,3"})["gauges"][0]["area"];
  }

  ScratchFolder folder_;
};

TEST_F(DrainCommand, PrintsAndReadsEachToolsCodes) {
  const auto in = [&](const char* codes) {
    return answer({"drain", "[[9,9,9,9],[9,0,9,9],[9,9,null,9]]", "--codes", codes});
  };
  EXPECT_EQ(in("esri"), "[[2,4,8,0],[1,0,16,0],[128,64,null,0]]");
  EXPECT_EQ(in("taudem"), "[[8,7,6,0],[1,0,5,0],[2,3,null,0]]");
  EXPECT_EQ(in("whitebox"), "[[4,8,16,0],[2,0,32,0],[1,128,null,0]]");
  const auto result = json_result({"drain", "[[8,7,6],[1,0,5],[2,3,4]]", "--directions", "--codes",
                                   "taudem", "--gauge", "1,1"});
  EXPECT_EQ(result["gauges"].dump(), R"([{"area":9,"cell":[1,1],"cells":9}])");
  EXPECT_EQ(verify(result).exit, 0);
  EXPECT_THAT(refusal({"drain", "[[1,16]]", "--directions"}),
              HasSubstr("loop through cell [0, 0]"));
  EXPECT_THAT(refusal({"drain", "[[1,3]]", "--directions"}), HasSubstr("cell [0, 1] holds 3"));
}

TEST_F(DrainCommand, MeasuresAreasOnTheGround) {
  // This is the published area of the WGS 84 ellipsoid.
  EXPECT_NEAR(row_area({-180, 90, 0, 90, 0, -180}, 4326), 5.10065621724e14, 1e4);
  EXPECT_DOUBLE_EQ(row_area({500'000, 30, 0, 0, 0, -20}, 32631), 4 * 600);
  EXPECT_NEAR(row_area({1e6, 10, 0, 2e5, 0, -10}, 2263), 400 * std::pow(1200.0 / 3937, 2), 1e-9);
  EXPECT_EQ(run({"drain", path("row.tif")}).err, "");
  row_area({0, 10, 0, 8'399'738, 0, -10}, 3857);
  EXPECT_THAT(run({"drain", path("row.tif")}).err, HasSubstr("3.99 times those on the ground"));
}

TEST_F(DrainCommand, MeasuresSlopesInMetresOnLongitudeAndLatitude) {
  const Heights heights{3, 3, {9, 2, 9, 9, 5, 3, 9, 9, 9}};
  const auto middle_at = [&](double latitude) {
    const RasterForm form{.transform = Transform{0, 0.01, 0, latitude, 0, -0.01}, .epsg = 4326};
    return json_result({"drain", write_raster(path("a.tif"), heights, form)})["answer"][1][1];
  };
  EXPECT_EQ(middle_at(0), 64);
  EXPECT_EQ(middle_at(60), 1);
}

TEST_F(DrainCommand, VerifyChecksEveryFileAndGauge) {
  const std::string dem =
      hills({.transform = Transform{10, 0.001, 0, 50, 0, -0.001}, .epsg = 4326});
  const auto result = json_result(
      with_every_product({"drain", dem, path("out.tif"), "--threshold", "10ha", "--gauge",
                          "lonlat:10.03,49.97", "--gauge", "cell:9,9", "--snap", "500m"}));
  EXPECT_EQ(verify(result).exit, 0) << verify(result).out;
  EXPECT_NE(result["gauges"][1]["cell"], result["input"]["gauge"][1]);
  for (const char* key : {"/gauges/0/cells", "/gauges/0/area", "/gauges/0/cell/0"}) {
    auto wrong = result;
    wrong[nlohmann::json::json_pointer(key)] = 1;
    EXPECT_EQ(verify(wrong).exit, 1) << key;
  }
  for (const std::string name : {"out", "accumulation", "streams", "hand", "watershed"}) {
    const std::string file = path(name + ".tif");
    const std::string bytes = read_file(file);
    Heights cells = read_raster(file);
    write_raster(file, cells, {.transform = Transform{11, 0.001, 0, 50, 0, -0.001}, .epsg = 4326});
    EXPECT_THAT(verify(result).out, HasSubstr("does not lie where")) << name;
    cells.heights[100] = cells.heights[100] == 4 ? 2 : 4;
    write_raster(file, cells, {.transform = Transform{10, 0.001, 0, 50, 0, -0.001}, .epsg = 4326});
    EXPECT_EQ(verify(result).exit, 1) << name;
    folder_.write(name + ".tif", bytes);
  }
}

TEST_F(DrainCommand, AddsUpAreasOrAnotherRaster) {
  const std::string weights = folder_.write("rain.txt", "[[0.5,null,2,7]]");
  const auto sums = [&](const std::string& weight) {
    const auto result = json_result({"drain", "[[3,2,1,null]]", "--accumulation", path("a.tif"),
                                     "--weight", weight, "--overwrite"});
    EXPECT_EQ(verify(result).exit, 0);
    return read_raster(path("a.tif")).heights;
  };
  EXPECT_TRUE(same_cells(sums("cells"), {1, 2, 3, kHole}));
  EXPECT_TRUE(same_cells(sums("area"), {1, 2, 3, kHole}));
  EXPECT_TRUE(same_cells(sums(weights), {0.5, 0.5, 2.5, kHole}));
}

TEST_F(DrainCommand, WritesNothingWhenItRefuses) {
  const std::string dem = hills({});
  const auto refused = [&](Words more, int exit = 2) {
    more.insert(more.begin(), {"drain", dem, path("out.tif")});
    const std::string message = refusal(more, exit);
    EXPECT_FALSE(std::filesystem::exists(path("out.tif")));
    return message;
  };
  EXPECT_THAT(refused({"--hand", path("out.tif")}), HasSubstr("cannot hold both"));
  EXPECT_THAT(refused({"--hand", dem, "--overwrite"}), HasSubstr("hills.tif"));
  EXPECT_THAT(refused({"--streams", "-", "--watershed", "-"}), HasSubstr("only one"));
  EXPECT_THAT(refused({"--gauge", "nowhere"}), HasSubstr("is no file, and is not a point"));
  EXPECT_THAT(refused({"--gauge", "cell:0,5"}), HasSubstr("no data"));
  EXPECT_THAT(refused({"--snap", "3"}), HasSubstr("needs a --gauge"));
  EXPECT_THAT(refused({"--threshold", "1km"}), HasSubstr("is not an area"));
  EXPECT_THAT(refused(with_every_product({"--memory", "20M"}), 3),
              HasSubstr("--memory 20M is too small"));
}

TEST_F(DrainCommand, PrintsStreamsAndWatershedsAsTables) {
  const Words fork{"drain", "[[2,0,8],[0,4,0],[0,0,0]]", "--directions"};
  const auto with = [&](Words more) {
    more.insert(more.begin(), fork.begin(), fork.end());
    return more;
  };
  EXPECT_EQ(answer(with({"--streams", "-", "--threshold", "2cells"})),
            "id,downstream,order,length,area\n1,,1,1,4");
  EXPECT_EQ(answer(with({"--watershed", "-", "--gauge", "2,1", "--gauge", "1,1"})),
            "id,cells,area\n1,1,1\n2,3,3");
  auto result = json_result(with({"--streams", "-", "--threshold", "1cells"}));
  EXPECT_EQ(result["table"][0]["downstream"], 5);
  EXPECT_EQ(result["table"][4]["order"], 2);
  EXPECT_EQ(verify(result).exit, 0) << verify(result).out;
  for (const char* column : {"id", "downstream", "order", "length", "area"}) {
    auto wrong = result;
    wrong["table"][0][column] = 3;
    EXPECT_EQ(verify(wrong).exit, 1) << column;
  }
}

TEST_F(DrainCommand, WritesLinesAndPolygonsThatVerify) {
  const std::string dem =
      hills({.transform = Transform{500'000, 30, 0, 5e6, 0, -30}, .epsg = 32631}, 300);
  for (const std::string extension : {".gpkg", ".geojson", ".shp", ".csv"}) {
    const auto result = json_result({"drain", dem, "--streams", path("s" + extension),
                                     "--watershed", path("w" + extension), "--gauge",
                                     "cell:150,250", "--gauge", "cell:20,20", "--snap", "2km"});
    EXPECT_EQ(verify(result).exit, 0) << extension << verify(result).out << verify(result).err;
    if (extension != ".gpkg") continue;
    for (const char* name : {"s.gpkg", "w.gpkg"}) {
      const std::string bytes = read_file(path(name));
      {
        const GDALDatasetUniquePtr file(
            GDALDataset::Open(path(name).c_str(), GDAL_OF_VECTOR | GDAL_OF_UPDATE));
        OGRLayer* const layer = file->GetLayer(0);
        EXPECT_STREQ(layer->GetSpatialRef()->GetAuthorityCode(nullptr), "32631");
        const OGRFeatureUniquePtr first(layer->GetNextFeature());
        const OGRFeatureUniquePtr second(layer->GetNextFeature());
        first->SetGeometry(second->GetGeometryRef());
        ASSERT_EQ(layer->SetFeature(first.get()), OGRERR_NONE);
      }
      EXPECT_THAT(verify(result).out + verify(result).err, HasSubstr("wrong shape")) << name;
      folder_.write(name, bytes);
    }
  }
}

TEST_F(DrainCommand, ReadsGaugesFromTablesAndVectorFiles) {
  const std::string dem =
      hills({.transform = Transform{10, 0.001, 0, 50, 0, -0.001}, .epsg = 4326});
  const auto points = [&](const std::string& place) {
    return folder_.write("g.geojson", R"({"type":"Feature","properties":{"name":"Mill"},)"
                                      R"("geometry":{"type":"Point","coordinates":[)" +
                                          place + "]}}");
  };
  const std::string table =
      folder_.write("g.csv", "Name;Latitude;Longitude\nWeir;49,9795;10,0305\n");
  EXPECT_EQ(
      json_result({"drain", dem, "--gauge", table, "--gauge", points("10.0015,49.9975"), "--gauge",
                   folder_.write("h.csv", "row,col\n4,5\n6,7\n")})["input"]["gauge"]
          .dump(),
      "[[20,30],[2,1],[4,5],[6,7]]");
  const auto fault = [&](const std::string& gauge) {
    return refusal({"drain", dem, "--gauge", gauge});
  };
  EXPECT_THAT(fault(points("9.9,49.9975")),
              testing::AllOf(HasSubstr("gauge 1 ('Mill' in"), HasSubstr("with data is [2, 0]")));
  EXPECT_THAT(fault("lonlat:10.0305,48"), HasSubstr("with data is [59, 30]"));
  EXPECT_THAT(fault(folder_.write("h.csv", "row,col\n4,5\n0,5\n")),
              testing::AllOf(HasSubstr("line 3"), HasSubstr("gauge 2"), HasSubstr("is [0, 4]")));
  EXPECT_THAT(fault(folder_.write("h.csv", "a,b\n4,5\n")),
              HasSubstr("row,col, or x,y, or lon,lat"));
  EXPECT_THAT(refusal({"drain", dem, "--gauge", table, "--streams", table, "--overwrite"}),
              HasSubstr("g.csv"));
}

TEST_F(DrainCommand, ASinkIsAnOutlet) {
  const Words words{"drain", "[[9,9,9],[9,1,5],[9,9,9]]", "--sink", "1,1"};
  EXPECT_EQ(answer(words), "[[2,4,8],[1,0,16],[128,64,32]]");
  auto result = json_result(words);
  EXPECT_EQ(verify(result).exit, 0);
  result["input"].erase("sink");
  EXPECT_EQ(verify(result).exit, 1);
}

TEST_F(DrainCommand, ACulvertLetsWaterThroughAWall) {
  const auto line = [&](const std::string& name, const std::string& points) {
    return folder_.write(name, "WKT,id\n\"LINESTRING (" + points + ")\",1\n");
  };
  const std::string valley = "[[9,9,9,9,9],[4,3,2,1,0],[9,9,9,9,9]]";
  const std::string wall = line("wall.csv", "2.5 0.5,2.5 2.5") + ":20";
  const auto way_with = [&](Words more) {
    more.insert(more.begin(), {"drain", valley, "--wall", wall});
    const auto result = json_result(more);
    EXPECT_EQ(verify(result).exit, 0);
    return result["answer"][1][1].get<int>();
  };
  EXPECT_EQ(way_with({}), 16);
  EXPECT_EQ(way_with({"--cut", line("cut.csv", "1.5 1.5,3.5 1.5")}), 1);
}

TEST_F(DrainCommand, KeepsSouthUpDirectionsInTheirRows) {
  const std::string dem = hills({.transform = Transform{100, 2, 0, 100, 0, 2}});
  EXPECT_THAT(refusal({"drain", dem, path("d.asc")}), HasSubstr("write them to a .tif"));
  EXPECT_THAT(run({"drain", dem, path("d.tif")}).err, HasSubstr("north is the row before"));
}

TEST_F(DrainCommand, ExplainsAndDrawsItsGauges) {
  const Finished shown = run({"drain", hills({}), "--gauge", "cell:30,30", "--snap", "5",
                              "--explain", "--picture", path("map.svg")});
  EXPECT_THAT(shown.out, testing::ContainsRegex("gauge 1 .* cells, moved from .30, 30."));
  EXPECT_THAT(shown.out, HasSubstr("Streams drain at least 36 cells"));
  EXPECT_THAT(read_file(path("map.svg")), HasSubstr("The gauge drains"));
  EXPECT_THAT(
      refusal({"drain", path("hills.tif"), "--hand", path("a.png"), "--picture", path("a.png")}),
      HasSubstr("choose two names"));
}

TEST_F(DrainCommand, KeepsTheRulesOnRealRasters) {
  SKIP_WITHOUT_DATA();
  for (const char* name : {"N00E010.hgt", "etopo1_1deg.tif", "rhine_elv0.tif", "elev_lux.tif",
                           "lidar_dem.tif", "wbt_DEM.tif", "sfincs_dep.tif", "zSW3.asc"}) {
    const Finished verdict = verify(
        json_result(with_every_product({"drain", data_folder() / "terrain" / name, path("out.tif"),
                                        "--threshold", "100cells", "--overwrite"})));
    EXPECT_EQ(verdict.exit, 0) << name << verdict.out << verdict.err;
  }
}

}  // namespace
}  // namespace quintet::test
