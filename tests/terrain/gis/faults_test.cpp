#include <fmt/format.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "check/terrain/landscapes.hpp"
#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

namespace fs = std::filesystem;

/// A float32 raster of 0s that takes no room on disk.
std::string blank_raster(const ScratchFolder& folder, int side) {
  return folder.write("blank.vrt", fmt::format(R"(<VRTDataset rasterXSize="{0}" rasterYSize="{0}">)"
                                               R"(<VRTRasterBand dataType="Float32" band="1"/>)"
                                               R"(</VRTDataset>)",
                                               side));
}

bool has_staged_file(const ScratchFolder& folder) {
  for (const auto& entry : fs::directory_iterator(folder.path())) {
    if (entry.is_directory() && fs::exists(entry.path() / "out.tif")) return true;
  }
  return false;
}

TEST(RasterFaults, AFailedWriteLeavesTheOldFile) {
  const ScratchFolder folder;
  const auto dem = write_raster(folder / "dem.tif", widened(check::fractal_terrain(300, 300, 3)));
  // The limits fall in the first blocks, in the last ones, and past the draft of an ASCII grid.
  answer({"fill", dem, folder / "out.tif"});
  const auto whole_kib = fs::file_size(folder / "out.tif") / 1024;
  for (const auto& [name, kib] : std::vector<std::pair<std::string, std::uintmax_t>>{
           {"out.tif", 8}, {"out.tif", whole_kib - 1}, {"out.asc", 2 * whole_kib}}) {
    const auto output = folder.write(name, "old");
    const std::size_t entries = folder.entries();
    const Finished finished = run_shell(
        fmt::format("ulimit -f {}; quintet fill '{}' '{}' --overwrite", kib, dem, output));
    EXPECT_EQ(finished.exit, 2) << name << ' ' << kib;
    EXPECT_THAT(finished.err, HasSubstr("cannot write"));
    EXPECT_EQ(read_file(output), "old");
    EXPECT_EQ(folder.entries(), entries);
  }
}

TEST(RasterFaults, AFullDiskLeavesTheOldFile) {
  const ScratchFolder folder;
  write_raster(folder / "dem.tif", widened(check::fractal_terrain(300, 300, 3)));
  fs::create_directory(folder / "disk");
  // The small disk exists only for this script.
  const auto script =
      folder.write("script",
                   "cd \"$(dirname \"$0\")\"; mount -t tmpfs -o size=64k none disk || exit\n"
                   "echo old > disk/out.tif; quintet fill dem.tif disk/out.tif --overwrite\n"
                   "echo $? $(ls -A disk) $(cat disk/out.tif)\n");
  const Finished finished = run_shell(fmt::format("unshare -rm bash '{}'", script));
  if (finished.out.empty()) GTEST_SKIP() << "no private mounts here: " << finished.err;
  EXPECT_EQ(finished.out, "2 out.tif old\n");
  EXPECT_THAT(finished.err, HasSubstr("No space left"));
}

TEST(RasterFaults, AFullDiskCutsNoSidecar) {
  const ScratchFolder folder;
  write_raster(folder / "dem.tif", {1, 2, {1, 2}},
               {.transform = Transform{0, 1, 0, 1, 0, -1}, .epsg = 32633});
  fs::create_directory(folder / "disk");
  // There is room for the draft and the cells, a page each.
  folder.write("script",
               "mount -t tmpfs -o nr_blocks=2 none disk || exit\n"
               "quintet fill dem.tif disk/out.asc; echo exit $? $(ls -A disk)\n");
  const std::string shown = terminal_output(folder, "unshare -rm bash script");
  if (shown.find("exit ") == std::string::npos) GTEST_SKIP() << "no private mounts here: " << shown;
  EXPECT_THAT(shown, ::testing::EndsWith("No space left on device\nexit 2\n"));
}

TEST(RasterFaults, AFailedRouteLeavesTheOldFile) {
  const ScratchFolder folder;
  const auto route = folder.write("route.geojson", "old");
  blank_raster(folder, 300);
  EXPECT_THAT(terminal_output(folder,
                              "ulimit -f 1; quintet swim blank.vrt --route route.geojson "
                              "--overwrite | cat; echo exit $?"),
              ::testing::AllOf(HasSubstr("File too large"), ::testing::EndsWith("exit 2\n")));
  EXPECT_EQ(read_file(route), "old");
  EXPECT_EQ(folder.entries(), 2);
}

TEST(RasterFaults, TheOutputMayNotBeTheInput) {
  const ScratchFolder folder;
  const auto dem = write_raster(folder / "dem.tif", {1, 2, {1, 2}});
  const std::string bytes = read_file(dem);
  fs::create_symlink(dem, folder / "link.tif");
  fs::create_symlink(dem, folder / "link.geojson");
  const auto mosaic = folder.write("all.vrt", mosaic_text({dem}, 1, 2));
  for (const Words& words :
       {Words{"fill", dem, dem, "--overwrite"},
        Words{"fill", dem, folder / "link.tif", "--overwrite"},
        Words{"flood", mosaic, dem, "--from", "edge", "--overwrite"},
        Words{"swim", dem, "--route", folder / "link.geojson", "--overwrite"}}) {
    EXPECT_THAT(refusal(words), HasSubstr("input"));
  }
  EXPECT_EQ(read_file(dem), bytes);
}

TEST(RasterFaults, ASignalInMidWriteLeavesTheOldFile) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const ScratchFolder folder;
    const auto output = folder.write("out.tif", "old");
    Process fill(quintet_with(
        {"fill", blank_raster(folder, 40'000), output, "--overwrite", "--memory", "1G"}));
    while (fill.is_running() && !has_staged_file(folder)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    fill.send_signal(signal);
    EXPECT_EQ(fill.wait().exit, 128 + signal);
    EXPECT_EQ(read_file(output), "old");
    EXPECT_EQ(has_staged_file(folder), signal == SIGKILL);
  }
}

TEST(RasterFaults, AFormatThatCannotHoldTheResultSaysWhy) {
  const ScratchFolder folder;
  const auto dem = write_raster(folder / "dem.tif", {1, 2, {1, kHole}},
                                {.transform = Transform{0, 1, 0, 1, 0, -1}, .epsg = 32633});
  const Finished finished = run({"fill", dem, folder / "depth.gpkg", "--depth"});
  if (finished.exit == 0) {  // A newer GDAL may keep NaN as a GeoPackage's nodata value.
    EXPECT_TRUE(same_cells(read_raster(folder / "depth.gpkg").heights, {0, kHole}));
  } else {
    EXPECT_THAT(finished.err, HasSubstr("NaN nodata"));
    EXPECT_EQ(folder.entries(), 1);
  }
}

TEST(RasterFaults, TooLittleMemoryIsRefused) {
  const ScratchFolder folder;
  EXPECT_THAT(
      refusal({"fill", blank_raster(folder, 1000), folder / "out.tif", "--memory", "8M"}, 3),
      HasSubstr("--memory 8M is too small"));
  EXPECT_THAT(refusal({"swim", blank_raster(folder, 1'000'000'000)}, 3), HasSubstr("limit"));
  EXPECT_EQ(folder.entries(), 1);
}

TEST(RasterFaults, TheSystemsMemoryCapIsALimit) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer needs more address space";
  const ScratchFolder folder;
  const Finished finished =
      run_shell(fmt::format("ulimit -v 60000; quintet swim '{}'", blank_raster(folder, 10)));
  EXPECT_EQ(finished.exit, 3);
  EXPECT_THAT(finished.err, HasSubstr("out of memory"));
}

TEST(RasterFaults, ARouteThatDoesNotFitIsReported) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer's own memory counts against the bound";
  const ScratchFolder folder;
  // 16 bytes for each of its cells would pass the bound.
  const auto river =
      folder.write("river.vrt", R"(<VRTDataset rasterXSize="10000000" rasterYSize="1">)"
                                R"(<VRTRasterBand dataType="Byte" band="1"/></VRTDataset>)");
  const Finished finished =
      run({"swim", river, "--memory", "200M", "--route", folder / "route.geojson"});
  EXPECT_EQ(finished.exit, 3);
  EXPECT_THAT(finished.err, HasSubstr("the level is 0 and its pass is cell"));
  EXPECT_EQ(folder.entries(), 1);
}

TEST(RasterFaults, AStreamedRunGivesTheSameCells) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer's own memory counts against the bound";
  const ScratchFolder folder;
  check::Terrain<float> terrain = check::fractal_terrain(1700, 700, 4);
  check::punch_holes(terrain, 0.0001, 5);
  const auto part = write_raster(folder / "part.tif", widened(terrain));
  // 38 MB of cells: with its output and GDAL, more than the bound.
  const auto dem = folder.write("dem.vrt", mosaic_text({part, part, part, part}, 1700, 700));
  for (const Words& task :
       {Words{"fill", dem, "--depth"}, Words{"flood", dem, "--from", "nodata"}}) {
    const auto cells_under = [&](const char* memory) {
      Words words = task;
      words.insert(words.end(), {folder / "out.tif", "--overwrite", "--memory", memory, "--co",
                                 "COMPRESS=NONE"});
      answer(words);
      return read_raster(folder / "out.tif").heights;
    };
    EXPECT_TRUE(same_cells(cells_under("120M"), cells_under("4G"))) << task[0];
  }
  EXPECT_EQ(json_result({"swim", dem, "--memory", "110M"})["answer"],
            json_result({"swim", dem})["answer"]);
}

}  // namespace
}  // namespace quintet::test
