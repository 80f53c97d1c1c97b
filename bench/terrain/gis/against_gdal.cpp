#include "against_gdal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "files.hpp"
#include "support/process.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

using Words = std::vector<std::string>;

constexpr std::uint64_t kSide = 10'000;
constexpr int kRounds = 3;
constexpr const char* kThreads = "2";

/// Copies with Quintet's compression. GDAL_NUM_THREADS has it decode on those threads too.
void translate(const fs::path& from, const fs::path& to, bool whole_numbers,
               const Words& more = {"-co", "TILED=YES"}) {
  Words words = {"gdal_translate", "-q", from, to, "--config", "GDAL_NUM_THREADS", kThreads};
  for (const char* const option :
       {"COMPRESS=DEFLATE", "ZLEVEL=1", whole_numbers ? "PREDICTOR=2" : "PREDICTOR=3"}) {
    words.insert(words.end(), {"-co", option});
  }
  words.insert(words.end(), more.begin(), more.end());
  run_process(words);
}

void make_mosaic(const fs::path& whole, const fs::path& mosaic) {
  constexpr std::uint64_t kPart = kSide / 10;
  Words words = {"gdalbuildvrt", "-q", mosaic};
  for (std::uint64_t row = 0; row < kSide; row += kPart) {
    for (std::uint64_t column = 0; column < kSide; column += kPart) {
      words.push_back(mosaic.parent_path() / fmt::format("part-{}-{}.tif", row, column));
      translate(whole, words.back(), false,
                {"-co", "TILED=YES", "-srcwin", std::to_string(column), std::to_string(row),
                 std::to_string(kPart), std::to_string(kPart)});
    }
  }
  run_process(words);
}

struct Input {
  std::string title;
  fs::path path;
  bool whole_numbers = false;
  Words options{};
};

/// GDAL writes them all, as it has most rasters that people hold.
std::vector<Input> make_inputs(const fs::path& folder) {
  const fs::path plain = terrain_file(kSide, false);
  const fs::path tiles = folder / "tiles.tif";
  translate(plain, tiles, false, {"-co", "TILED=YES", "-a_ullr", "0", "1", "1", "0"});
  translate(plain, folder / "strips.tif", false, {});
  translate(plain, folder / "int16.tif", true, {"-co", "TILED=YES", "-ot", "Int16"});
  fs::remove(plain);
  make_mosaic(tiles, folder / "mosaic.vrt");
  return {{"float32, tiles", tiles},
          {"float32, strips", folder / "strips.tif"},
          {"int16, tiles", folder / "int16.tif", true},
          {"float32, a mosaic of 100 files", folder / "mosaic.vrt"},
          {"float32, tiles, `--memory 256M`", tiles, false, {"--memory", "256M"}}};
}

double median_of(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

}  // namespace

void compare_with_gdal_translate() {
  const fs::path folder = scratch_path("translate");
  fs::remove_all(folder);
  fs::create_directory(folder);
  const fs::path filled = folder / "filled.tif";
  const fs::path copied = folder / "copied.tif";
  const fs::path first_result = folder / "first.tif";
  const std::vector<Input> inputs = make_inputs(folder);
  const Table table(
      fmt::format(
          "fill against a copy by gdal_translate: {}² cells, Deflate in and out, {} threads, "
          "whole process",
          kSide, kThreads),
      {"Input", "`quintet fill`", "`gdal_translate`", "Ratio", "Size of OUT against GDAL's"});
  for (const Input& input : inputs) {
    Words fill = {command_path(), "fill", input.path, filled, "-q", "--threads", kThreads};
    fill.insert(fill.end(), input.options.begin(), input.options.end());
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int round = 0; round < kRounds; ++round) {
      fs::remove(filled);
      ours.push_back(run_process(fill).seconds);
      const Stopwatch watch;
      translate(input.path, copied, input.whole_numbers);
      theirs.push_back(watch.seconds());
      fs::remove(copied);
    }
    translate(filled, copied, input.whole_numbers);
    const double size_ratio =
        static_cast<double>(fs::file_size(filled)) / static_cast<double>(fs::file_size(copied));
    fs::rename(copied, fs::exists(first_result) ? folder / "latest.tif" : first_result);
    require(input.whole_numbers || have_same_cells(filled, first_result),
            "each form of the input gives the same cells");
    table.row({input.title, duration_text(median_of(ours)), duration_text(median_of(theirs)),
               ratio_text(median_of(ours) / median_of(theirs)),
               fmt::format("{:.3f}×", size_ratio)});
  }
  fs::remove_all(folder);
}

}  // namespace quintet::bench
