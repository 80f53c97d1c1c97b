#include <filesystem>

#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

TEST(RasterVerify, ChecksWhereTheResultLies) {
  const ScratchFolder folder;
  const RasterForm form{.transform = Transform{4e5, 1, 0, 5e6, 0, -1}, .epsg = 32633};
  const Heights heights{1, 2, {1, 2}};
  const auto dem = write_raster(folder / "dem.tif", heights, form);
  EXPECT_THAT(verify(json_result({"fill", dem, folder / "out.asc"})).out,
              HasSubstr("has the grid's georeferencing;"));
  const auto result = json_result({"fill", dem, folder / "out.tif"});
  const auto verdict_on = [&](const RasterForm& other) {
    write_raster(folder / "out.tif", heights, other);
    return verify(result).out;
  };
  EXPECT_THAT(verdict_on(form), StartsWith("ok"));
  EXPECT_THAT(verdict_on({.transform = Transform{4e5 + 1, 1, 0, 5e6, 0, -1}, .epsg = 32633}),
              HasSubstr("does not lie where"));
  EXPECT_THAT(verdict_on({.transform = form.transform, .epsg = 32634}),
              HasSubstr("another coordinate system"));
  EXPECT_THAT(verdict_on({.transform = form.transform}), HasSubstr("has lost"));
}

TEST(RasterVerify, FollowsAFormatThatTurnsASouthUpGridOver) {
  const ScratchFolder folder;
  const auto dem = write_raster(folder / "dem.tif", {3, 2, {1, 2, 3, 4, 5, 6}},
                                {.transform = Transform{7, 1, 0, 9, 0, 1}});
  EXPECT_THAT(verify(json_result({"fill", dem, folder / "out.asc"})).out, StartsWith("ok"));
  EXPECT_TRUE(same_cells(read_raster(folder / "out.asc").heights, {5, 6, 3, 4, 1, 2}));
  EXPECT_THAT(verify(json_result({"drain", dem, "--accumulation", folder / "a.asc"})).out,
              StartsWith("ok"));
}

TEST(RasterVerify, FindsFilesWhoseNamesAreNotUtf8) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder / "h\xF6he");
  const auto dem = write_raster(folder / "h\xF6he/d\xE9m.tif", {1, 2, {1, 2}});
  write_raster(folder / "h\xF6he/d\xE8m.tif", {1, 2, {3, 4}});
  const Finished verdict = verify(json_result({"fill", dem, folder / "h\xF6he/s\xFC.tif"}));
  EXPECT_THAT(verdict.out, StartsWith("ok"));
}

TEST(RasterVerify, ControlCharactersInNamesAreEscaped) {
  const ScratchFolder folder;
  const auto bands = write_raster(folder / "a\x1B[2J\n\xC2\x9B.tif", {1, 2, {1, 2}}, {.bands = 2});
  EXPECT_THAT(run({"swim", bands}).err, HasSubstr(R"(a\x1B[2J\n\xC2\x9B.tif' has 2 bands)"));
  EXPECT_THAT(run({"swim", bands, "--json"}).out, HasSubstr(R"(a\u001b[2J\n\u009b.tif)"));
  const auto out = folder.write("b\x1B[2J\n\t.tif", "old");
  EXPECT_THAT(refusal({"fill", "[[1]]", out}), HasSubstr(R"(b\x1B[2J\n\x09.tif)"));
}

}  // namespace
}  // namespace quintet::test
