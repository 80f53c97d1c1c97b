#include "against_gdal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "files.hpp"
#include "support/process.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

using Words = std::vector<std::string>;

constexpr std::uint64_t kSide = 10'000;
constexpr int kRounds = 2;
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
  const fs::path placed = folder / "placed.vrt";
  run_process({"gdal_translate", "-q", plain, placed, "-a_ullr", "0", "1", "1", "0"});
  make_mosaic(placed, folder / "mosaic.vrt");
  fs::remove(plain);
  return {{"float32, tiles", tiles},
          {"float32, tiles, `--memory 256M`", tiles, false, {"--memory", "256M"}},
          {"float32, strips", folder / "strips.tif"},
          {"int16, tiles", folder / "int16.tif", true},
          {"float32, a mosaic of 100 files", folder / "mosaic.vrt"}};
}

/// The least time that `run` takes to write `output` afresh.
template <class Run>
double best_seconds(const fs::path& output, const Run& run) {
  double best = HUGE_VAL;
  for (int round = 0; round < kRounds; ++round) {
    fs::remove(output);
    const Stopwatch watch;
    run();
    best = std::min(best, watch.seconds());
  }
  return best;
}

}  // namespace

void compare_with_gdal_translate() {
  const fs::path folder = scratch_path("translate");
  fs::remove_all(folder);
  fs::create_directory(folder);
  const fs::path filled = folder / "filled.tif";
  const fs::path copied = folder / "copied.tif";
  const std::vector<Input> inputs = make_inputs(folder);
  const Table table(
      fmt::format(
          "fill against a copy by gdal_translate: {}² cells, Deflate in and out, {} threads, "
          "whole process, best of {}",
          kSide, kThreads, kRounds),
      {"Input", "`quintet fill`", "`gdal_translate`", "Ratio", "Size of OUT against GDAL's"});
  std::map<fs::path, double> copy_seconds;
  for (const Input& input : inputs) {
    Words fill = {command_path(), "fill", input.path, filled, "-q", "--threads", kThreads};
    fill.insert(fill.end(), input.options.begin(), input.options.end());
    const double ours = best_seconds(filled, [&] { run_process(fill); });
    double& theirs = copy_seconds[input.path];
    if (theirs == 0) {
      theirs = best_seconds(copied, [&] { translate(input.path, copied, input.whole_numbers); });
    }
    // This is the first result of each cell type, as GDAL compresses it.
    const fs::path recompressed = folder / (input.whole_numbers ? "whole.tif" : "floating.tif");
    if (!fs::exists(recompressed)) translate(filled, recompressed, input.whole_numbers);
    require(have_same_cells(filled, recompressed), "each form of the input gives the same cells");
    const double size_ratio = static_cast<double>(fs::file_size(filled)) /
                              static_cast<double>(fs::file_size(recompressed));
    table.row({input.title, duration_text(ours), duration_text(theirs), ratio_text(ours / theirs),
               fmt::format("{:.3f}×", size_ratio)});
  }
  fs::remove_all(folder);
}

}  // namespace quintet::bench
