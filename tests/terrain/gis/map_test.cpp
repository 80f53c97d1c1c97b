// What a still map says. tests/python/test_pages.py drives the pages.

#include <fmt/format.h>

#include <array>
#include <sstream>

#include "support/harness.hpp"

namespace quintet::test {
namespace {

using ::testing::AllOf;
using ::testing::Not;

/// A raster of 40 by 40 cells that rise to the east, placed by the VRT elements in `placement`.
std::string placed_slope(const ScratchFolder& folder, const std::string& placement) {
  std::string text = "ncols 40\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
  for (int i = 0; i < 40 * 40; ++i) text += fmt::format("{} ", i % 40 == 30 ? 1 : i % 40);
  return folder.write(
      "slope.vrt",
      fmt::format(R"(<VRTDataset rasterXSize="40" rasterYSize="40">{}<VRTRasterBand band="1">)"
                  R"(<SimpleSource><SourceFilename>{}</SourceFilename></SimpleSource>)"
                  R"(</VRTRasterBand></VRTDataset>)",
                  placement, folder.write("slope.asc", text)));
}

std::string map_of(const ScratchFolder& folder, Words words) {
  words.insert(words.end(), {"--picture", folder / "map.svg", "--overwrite"});
  answer(words);
  return read_file(folder / "map.svg");
}

/// The pixels across and down of a step along a row, and then of one down a column.
std::array<double, 4> cell_steps(const std::string& map) {
  std::istringstream terms(map.substr(map.find("matrix(") + 7, 200));
  std::array<double, 4> steps{};
  for (double& step : steps) terms >> step;
  return steps;
}

TEST(Map, NorthIsUpAndShapesAreTrue) {
  const ScratchFolder folder;
  const auto steps = [&](const std::string& system, const std::string& transform) {
    return cell_steps(map_of(
        folder,
        {"fill", placed_slope(folder, fmt::format("<SRS>{}</SRS><GeoTransform>{}</GeoTransform>",
                                                  system, transform))}));
  };
  const auto near = [](std::array<double, 4> wanted) {
    return ::testing::Pointwise(::testing::DoubleNear(0.05), wanted);
  };
  EXPECT_THAT(steps("EPSG:32631", "500000,10,0,5000000,0,-5"), near({18, 0, 0, 9}));
  EXPECT_THAT(steps("EPSG:32631", "500000,10,0,5000000,0,10"), near({18, 0, 0, -18}));
  EXPECT_THAT(steps("EPSG:32631", "500000,7,7,5000000,7,-7"), near({9, -9, 9, 9}));
  // At 60° a degree of longitude is half as long as one of latitude.
  EXPECT_THAT(steps("EPSG:4326", "-5,0.01,0,60.2,0,-0.01"), near({9, 0, 0, 18}));
  EXPECT_THAT(read_file(folder / "map.svg"), AllOf(HasSubstr(">4.8°W<"), HasSubstr(">60.1°N<"),
                                                   HasSubstr(">5 km<"), HasSubstr(">N<")));
}

TEST(Map, TheKeyNamesWhatIsShownInTheUnitOfHeights) {
  const ScratchFolder folder;
  const std::string dem = placed_slope(
      folder, "<SRS>EPSG:32631</SRS><GeoTransform>500000,10,0,5000000,0,-10</GeoTransform>");
  EXPECT_THAT(
      map_of(folder, {"flood", dem, "--from", "cell:0,0", "--level", "9.5", "--z-unit", "ft"}),
      AllOf(HasSubstr(">At level 9.5 ft water covers 4 ha<"), HasSubstr(">water depth, ft<"),
            HasSubstr(">9.5<"), HasSubstr(">low, but kept dry<"), HasSubstr(">source<"),
            HasSubstr(">500,100<"), Not(HasSubstr(">sea<"))));
  EXPECT_THAT(
      map_of(folder, {"swim", dem, "--to", "cell:0,30", "--title", "A <b> & c"}),
      AllOf(HasSubstr(">A &lt;b&gt; &amp; c</text>"), HasSubstr("The ends join at level 29 m."),
            HasSubstr(">the start's lake<"), HasSubstr(">the end's lake<")));
  EXPECT_THAT(map_of(folder, {"flood", "[[null,1,5]]", "--from", "nodata", "--level", "2"}),
              HasSubstr(">sea<"));
  EXPECT_THAT(refusal({"fill", "[[1]]", "--title", "x"}), HasSubstr("--title needs --picture"));
}

TEST(Map, SourcesSinksAndWaysOutAreMarked) {
  const ScratchFolder folder;
  const char* const bowl = "[[9,9,9],[9,1,5],[9,9,9]]";
  EXPECT_THAT(map_of(folder, {"flood", bowl, "--from", "edge"}), HasSubstr(">source: the edge<"));
  EXPECT_THAT(map_of(folder, {"fill", bowl, "--sink", "1,1"}), HasSubstr(">sink<"));
  EXPECT_THAT(map_of(folder, {"drain", bowl}), HasSubstr(">way out<"));
  // The shore stands above the water, so it is no part of the sea.
  EXPECT_THAT(map_of(folder, {"flood", "[[null,5]]", "--from", "nodata:0,0", "--level", "2"}),
              HasSubstr(">ground height<"));
}

TEST(Map, TheKeyHasTheExtremesThatASampleMisses) {
  const ScratchFolder folder;
  std::string text = "ncols 3000\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 2\n";
  for (int i = 0; i < 3 * 3000; ++i) text += i == 4500 ? "4 " : i == 4509 ? "40 " : "50 ";
  EXPECT_THAT(map_of(folder, {"fill", folder.write("pits.asc", text)}),
              AllOf(HasSubstr("sampled to 1 by 1,440"), HasSubstr(">4<"), HasSubstr(">46<")));
}

TEST(Map, ExtremeGridsAndTitlesAreDrawn) {
  const ScratchFolder folder;
  for (const char* const grid : {"[[5]]", "[[1e308,-1e308],[-1e308,1e308]]", "[[5e-324,0]]",
                                 "[[9223372036854775807,9223372036854775806]]"}) {
    for (Words words : {Words{"swim"}, Words{"flood", "--from", "0,0"}}) {
      words.insert(words.begin() + 1, grid);
      EXPECT_THAT(map_of(folder, words), Not(::testing::ContainsRegex("[ \"M-](nan|inf)[ \")]")));
      words.insert(words.end(), {"--picture", folder / "map.html", "--overwrite"});
      answer(words);
      const std::string page = read_file(folder / "map.html");
      const std::size_t first = page.find("{\"theme\"");
      EXPECT_TRUE(nlohmann::json::accept(page.substr(first, page.find("</script>") - first)));
    }
  }
  answer({"fill", "[[1]]", "--picture", folder / "map.png", "--title",
          "\xff\x01\uFFFF" + std::string(5000, 'w')});
  EXPECT_THAT(read_file(folder / "map.png"), StartsWith("\x89PNG"));
}

}  // namespace
}  // namespace quintet::test
