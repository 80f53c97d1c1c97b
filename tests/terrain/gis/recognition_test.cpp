// Which files are rasters, and that an archive or a pipe changes nothing.

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

constexpr const char* kFilledHollow = "[[14,12,15,16],[13,11,11,15],[15,16,14,11]]";

Heights hollow() { return {3, 4, {14, 12, 15, 16, 13, 4, 6, 15, 15, 16, 14, 11}}; }

/// Writes through GDAL, so that `name` may lead into an archive.
void write_virtual(const std::string& name, const std::string& bytes) {
  VSILFILE* const file = VSIFOpenL(name.c_str(), "wb");
  ASSERT_NE(file, nullptr) << name;
  VSIFWriteL(bytes.data(), 1, bytes.size(), file);
  VSIFCloseL(file);
}

/// The path of the hollow as `driver` writes it in `folder`, in the first type that GDAL itself
/// reads back whole; "" if there is none.
std::string write_hollow_with(GDALDriver& driver, const std::filesystem::path& folder) {
  const char* const extension = driver.GetMetadataItem(GDAL_DMD_EXTENSION);
  std::string path =
      folder /
      (extension != nullptr && *extension != '\0' ? fmt::format("dem.{}", extension) : "dem");
  for (const GDALDataType type : {GDT_Int16, GDT_Float32, GDT_Byte}) {
    std::filesystem::remove_all(folder);
    std::filesystem::create_directory(folder);
    try {
      write_raster(path, hollow(),
                   {.type = type,
                    .transform = Transform{10, 0.25, 0, 3, 0, -0.25},
                    .epsg = 4326,
                    .driver = driver.GetDescription()});
      const bool has_bands = open_raster(path)->GetRasterCount() > 0;
      if (has_bands && read_raster(path).heights == hollow().heights) return path;
    } catch (const std::runtime_error&) {
      continue;
    }
  }
  return "";
}

/// The hollow's path by the name of each driver that can keep it in local files.
std::map<std::string, std::string> write_every_format(const ScratchFolder& folder) {
  write_raster(folder / "registers-the-drivers.tif", hollow());
  std::map<std::string, std::string> paths;
  for (int i = 0; i < GDALGetDriverCount(); ++i) {
    GDALDriver& driver = *GetGDALDriverManager()->GetDriver(i);
    const auto has = [&driver](const char* key) { return driver.GetMetadataItem(key) != nullptr; };
    const std::string name = driver.GetDescription();
    // These keep no cells in files: they are memory, lists of other files, databases or services.
    const bool has_no_file = name == "MEM" || name == "VRT" || name == "WMS" || name == "WMTS" ||
                             name == "NGW" || name == "PostGISRaster" || name == "GeoRaster";
    if (has_no_file || !has(GDAL_DCAP_RASTER) ||
        !(has(GDAL_DCAP_CREATE) || has(GDAL_DCAP_CREATECOPY))) {
      continue;
    }
    if (const std::string path = write_hollow_with(driver, folder / name); !path.empty()) {
      paths[name] = path;
    }
  }
  return paths;
}

TEST(RasterRecognition, EveryFormatReadsByNameZippedAndFromAPipe) {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  const auto paths = write_every_format(folder);
  ASSERT_GT(paths.size(), 20);
  // One run of verify loads them all, each as the dataset of a result that claims the right cells.
  // A pipe is a file descriptor that the shell opens beforehand.
  auto result = json_result({"fill", folder / "registers-the-drivers.tif"});
  ASSERT_EQ(result["answer"].dump(), kFilledHollow);
  result["input"]["dataset"] = "%s";
  // Sizes depend on whether a format keeps the coordinate system.
  for (const char* key : {"cells", "area", "volume", "units"}) result.erase(key);
  std::string script = fmt::format("claim() {{ printf '{}\\n' \"$@\" >> list; }}\n", result.dump());
  std::vector<std::string> cases;
  for (const auto& [driver, path] : paths) {
    const std::string archive = folder / (driver + ".zip");
    for (const auto& entry : fs::recursive_directory_iterator(folder / driver)) {
      if (!entry.is_regular_file()) continue;
      const fs::path inner = entry.path().lexically_relative(folder / driver);
      write_virtual(fmt::format("/vsizip/{}/{}", archive, inner.string()), read_file(entry.path()));
    }
    const auto piped = [&script](const std::string& file) {
      script += fmt::format("exec {{fd}}< <(cat '{}'); claim /dev/fd/$fd\n", file);
    };
    script += fmt::format("claim '{}' '{}'\n", path, archive);
    piped(archive);
    cases.insert(cases.end(), {driver + " by name", driver + " zipped", driver + " zipped, piped"});
    if (!fs::is_regular_file(path)) continue;
    piped(path);
    cases.push_back(driver + " alone, piped");
  }
  folder.write("script", script + "quintet verify list 2>/dev/null");
  const Words answers = lines_of(terminal_output(folder, "bash script"));
  ASSERT_EQ(answers.size(), cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (answers[i].starts_with("ok")) continue;
    EXPECT_THAT(cases[i], Not(::testing::EndsWith("by name"))) << answers[i];
    EXPECT_THAT(answers[i], HasSubstr(cases[i].ends_with("alone, piped") ? "through a pipe"
                                                                         : "name one in place"))
        << cases[i];
    EXPECT_THAT(cases[i], Not(::testing::AnyOf(StartsWith("GTiff"), StartsWith("GPKG"),
                                               StartsWith("netCDF"), StartsWith("AAIGrid"))));
  }
}

TEST(RasterRecognition, Netcdf4IsTheSameUnderAnyNameOrWrapping) {
  const ScratchFolder folder;
  const RasterForm form{.type = GDT_Int16,
                        .transform = Transform{10, 1, 0, 3, 0, -1},
                        .epsg = 4326,
                        .driver = "netCDF",
                        .options = {"FORMAT=NC4"}};
  const auto path = write_raster(folder / "dem.nc", {2, 2, {2, 4, 6, 8}}, form);
  open_raster(path, GA_Update)->GetRasterBand(1)->SetScale(0.5);
  const std::string bytes = read_file(path);
  folder.write("nameless", bytes);
  write_virtual("/vsigzip/" + folder / "dem.nc.gz", bytes);
  write_virtual("/vsizip/" + folder / "dem.zip/data", bytes);
  std::filesystem::create_directory(folder / "tmp");
  for (const std::string& name : {folder / "nameless", folder / "dem.zip", std::string("-")}) {
    const Finished finished =
        run({"fill", name}, read_file(folder / "dem.nc.gz"), {"TMPDIR=" + folder / "tmp"});
    EXPECT_EQ(finished.out, "[[1,2],[3,4]]\n") << name << finished.err;
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder / "tmp"));
  const auto result = json_result({"swim", folder / "dem.nc.gz", "--to", "lonlat:11.5,2.5"});
  EXPECT_EQ(result["answer"], 2);
  EXPECT_EQ(result["input"]["grid"]["path"], folder / "dem.nc.gz");
  EXPECT_EQ(verify(result).exit, 0);

  RasterForm several = form;
  several.bands = 2;
  write_virtual("/vsigzip/" + folder / "two.nc.gz",
                read_file(write_raster(folder / "two.nc", {1, 2, {1, 2}}, several)));
  const std::string second = fmt::format("NETCDF:\"/vsigzip/{}\":Band2", folder / "two.nc.gz");
  EXPECT_THAT(refusal({"swim", folder / "two.nc.gz"}), HasSubstr(second));
  EXPECT_EQ(answer({"swim", second}), "4");
}

TEST(RasterRecognition, ATableInAnArchiveIsATableAndACutArchiveIsRefused) {
  const ScratchFolder folder;
  std::string table;
  for (int row = 0; row < 2000; ++row) table += fmt::format("{},{},1\n", row * row % 97, row % 89);
  write_virtual("/vsigzip/" + folder / "dem.csv.gz", table);
  write_virtual("/vsizip/" + folder / "dem.zip/dem.csv", table);
  const std::string level = answer({"swim", "-"}, table);
  for (const char* const name : {"dem.csv.gz", "dem.zip"}) {
    EXPECT_EQ(answer({"swim", folder / name}), level);
    std::filesystem::resize_file(folder / name, std::filesystem::file_size(folder / name) / 2);
    EXPECT_THAT(refusal({"swim", folder / name}), HasSubstr("cut short"));
  }
}

TEST(RasterRecognition, AGzippedRasterKeepsTheSidecarsBesideIt) {
  for (const auto& [name, driver] :
       {std::pair{"dem.tif", "GTiff"}, {"dem.asc", "AAIGrid"}, {"dem.bil", "EHdr"}}) {
    const ScratchFolder folder;
    const auto path = write_raster(folder / name, hollow(),
                                   {.type = GDT_Int16,
                                    .transform = Transform{10, 1, 0, 3, 0, -1},
                                    .epsg = 4326,
                                    .driver = driver});
    folder.write(
        std::string(name) + ".aux.xml",
        R"(<PAMDataset><PAMRasterBand band="1"><Scale>2</Scale></PAMRasterBand></PAMDataset>)");
    write_virtual("/vsigzip/" + path + ".gz", read_file(path));
    std::filesystem::remove(path);
    const auto result = json_result({"swim", path + ".gz", "--from", "lonlat:11.5,1.5"});
    EXPECT_EQ(result["answer"], 28) << name;
    EXPECT_THAT(result["input"]["companions"].dump(), HasSubstr(path + ".aux.xml"));
    EXPECT_EQ(verify(result).exit, 0) << name;
  }
}

TEST(RasterRecognition, ATarReadsAsAZipDoes) {
  const ScratchFolder folder;
  write_raster(folder / "dem.bil", hollow(), {.type = GDT_Int16, .driver = "EHdr"});
  folder.write("dem.csv", "5,2\n3,4\n");
  EXPECT_EQ(terminal_output(folder,
                            "tar czf a.tar.gz dem.bil dem.hdr; tar cf b.tar dem.csv; rm dem.*\n"
                            "quintet fill a.tar.gz; quintet fill b.tar"),
            fmt::format("{}\n[[5,2],[3,4]]\n", kFilledHollow));
}

TEST(RasterRecognition, RawCellsWithNoHeaderAreNoBadTable) {
  std::string cells;
  for (int i = 0; i < 20'000; ++i)
    cells += {static_cast<char>(i % 600 == 0 ? 0 : 1), static_cast<char>(10 + i % 200)};
  const ScratchFolder folder;
  EXPECT_THAT(refusal({"swim", folder.write("dem.raw", cells)}), HasSubstr("as a raster"));
}

TEST(RasterRecognition, AHeaderOpensItsRasterAndLendsItselfToNoOtherFile) {
  const ScratchFolder folder;
  const Transform place{0, 1, 0, 3, 0, -1};
  write_raster(folder / "valley.sdat", hollow(), {.transform = place, .driver = "SAGA"});
  const auto cells =
      write_raster(folder / "dem.bil", hollow(), {.type = GDT_Int16, .driver = "EHdr"});
  folder.write("dem.csv", "Heights of the survey of May\n21,22,23,24\n25,29,27,28\n");
  write_virtual("/vsigzip/" + folder / "dem.gz",
                read_file(write_raster(folder / "a.tif", hollow())));
  for (const char* const name : {"valley.sgrd", "dem.hdr", "dem.gz"}) {
    EXPECT_EQ(answer({"fill", folder / name}), kFilledHollow) << name;
  }
  EXPECT_EQ(answer({"fill", folder / "dem.csv"}), "[[21,22,23,24],[25,29,27,28]]");
  const auto result = json_result({"swim", folder / "dem.hdr"});
  EXPECT_EQ(result["input"]["grid"]["path"], cells);
  EXPECT_EQ(verify(result).exit, 0);
}

TEST(RasterRecognition, RastersThatLookLikeTextAreRasters) {
  const ScratchFolder folder;
  const auto raw = [&](const Heights& heights, GDALDataType type) {
    return answer(
        {"swim", write_raster(folder / "raw.dat", heights, {.type = type, .driver = "ENVI"})});
  };
  EXPECT_EQ(raw({2, 2, {'1', '2', '3', '4'}}, GDT_Byte), "52");
  EXPECT_EQ(raw({50, 50, std::vector<double>(2500, -9000)}, GDT_Int16), "-9000");
  const auto dted =
      write_raster(folder / "tile", {121, 121, std::vector<double>(14641, 7)},
                   {.type = GDT_Int16,
                    .transform = Transform{9.99583, 1. / 120, 0, 1.00417, 0, -1. / 120},
                    .epsg = 4326,
                    .driver = "DTED"});
  EXPECT_EQ(answer({"swim", dted}), "7");
  const std::string esri = "cellsize 1\nncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\n5 6\n";
  EXPECT_EQ(answer({"fill", "-"}, esri), "[[5,6]]");
  EXPECT_EQ(answer({"fill", "-"}, "DSAA\n2 2\n0 1\n0 1\n1 4\n1 2\n3 4\n"), "[[3,4],[1,2]]");
  EXPECT_EQ(answer({"fill", "-"}, "Dyke by the river, as surveyed\nin the spring\n1 2 3\n4 5 6\n"),
            "[[1,2,3],[4,5,6]]");
}

TEST(RasterRecognition, AnAsciiGridInAnyEncodingKeepsItsCoordinateSystem) {
  const ScratchFolder folder;
  const auto path =
      write_raster(folder / "dem.asc", hollow(),
                   {.transform = Transform{10, 1, 0, 3, 0, -1}, .epsg = 4326, .driver = "AAIGrid"});
  const std::string plain = read_file(path);
  std::string wide = "\xFF\xFE";
  for (const char c : plain) wide += {c, '\0'};
  for (const std::string& bytes : {"\xEF\xBB\xBF" + plain, wide}) {
    folder.write("dem.asc", bytes);
    const auto result = json_result({"swim", path, "--from", "lonlat:11.5,1.5"});
    EXPECT_EQ(result["answer"], 14);
    EXPECT_EQ(result["input"]["grid"]["path"], path);
    EXPECT_THAT(result["input"]["companions"].dump(), HasSubstr(folder / "dem.prj"));
  }
}

TEST(RasterRecognition, PointsOnALatticeAreARasterAndOtherTablesNeedNoGdal) {
  const ScratchFolder folder;
  const auto points =
      write_raster(folder / "points.txt", hollow(),
                   {.transform = Transform{4e5, 1, 0, 5e6, 0, -1}, .driver = "XYZ"});
  const Finished finished = run({"fill", points});
  EXPECT_THAT(finished.out, StartsWith(kFilledHollow));
  EXPECT_THAT(finished.err, HasSubstr("x y z points"));
  if (kSanitized) return;  // A sanitizer's library must be the first to load.
  for (const char* const table :
       {"1 1 5\n1 2 6\n1 3 7\n1 4 8\n1 5 9\n1 6 9\n", "a,b,c\n1,,9\n4,null,9\n",
        "# heights\n1e0;2,5\n3;9\n", "grid = [\n [1, 2],\n [3, 9]\n]"}) {
    const Finished traced = run({"swim", "-", "--neighbors", "8"}, table, {"LD_DEBUG=files"});
    EXPECT_EQ(traced.exit, 0) << table;
    EXPECT_THAT(traced.err, ::testing::AllOf(HasSubstr("libc"), Not(HasSubstr("gdal")))) << table;
  }
}

TEST(RasterRecognition, AZarrStoreIsRecordedByItsChecksum) {
  const ScratchFolder folder;
  const auto store = write_raster(folder / "dem.zarr", hollow(), {.driver = "Zarr"});
  const auto result = json_result({"swim", store});
  EXPECT_EQ(result["input"]["grid"]["path"], store);
  EXPECT_EQ(verify(result).exit, 0);
  folder.write("dem.zarr/dem/0.0", "other");
  EXPECT_THAT(verify(result).out, HasSubstr("has changed"));
}

/// Each line holds `args` and `stdout`; and `exit`, `stdin` and `or_says` where they matter.
TEST(RasterRecognition, EachReportedFaultIsMended) {
  SKIP_WITHOUT_DATA();
  const std::filesystem::path faults = data_folder() / "faults";
  for (const std::string& line : lines_of(read_file(faults / "cases.jsonl"))) {
    const auto known = nlohmann::json::parse(line);
    auto words = known["args"].get<Words>();
    if (words[0] != "swim" && words[0] != "fill") continue;
    if (words[1] != "-") words[1] = faults / words[1];
    const Finished finished = run(words, known.value("stdin", ""));
    if (known.contains("or_says") && finished.out != known["stdout"].get<std::string>() + '\n') {
      EXPECT_THAT(finished.err, ::testing::ContainsRegex(known["or_says"].get<std::string>()));
      continue;
    }
    EXPECT_EQ(finished.exit, known.value("exit", 0)) << line << finished.err;
    EXPECT_EQ(finished.out.substr(0, finished.out.find('\n')), known["stdout"].get<std::string>())
        << line;
  }
}

}  // namespace
}  // namespace quintet::test
