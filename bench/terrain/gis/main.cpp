// The whole `quintet fill` command, from file to file, under --memory and with no bound.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "check/terrain/landscapes.hpp"
#include "support/process.hpp"
#include "support/report.hpp"
#include "terrain/gis/output.hpp"

namespace quintet::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMebibyte = 1 << 20;

struct Case {
  std::uint64_t side;
  std::uint64_t bound_mebibytes;
  bool deflate;  ///< Quintet's default, in and out. Otherwise a plain input and ZSTD's fastest out.
  int rounds;
};

constexpr Case kLargeCase{32'000, 1024, false, 1};

/// Fractal terrain, mirrored as often as it takes. This process must stay small, since Linux counts
/// its peak in that of the commands that it starts.
fs::path input_for(const Case& run) {
  constexpr std::uint64_t kPattern = 2000;
  fs::path path =
      scratch_path(fmt::format("terrain-{}-{}.tif", run.side, run.deflate ? "z" : "raw"));
  if (fs::exists(path)) return path;
  const auto pattern = check::fractal_terrain(kPattern, kPattern, 1).heights;
  const auto mirrored = [](std::uint64_t at) {
    return std::min(at % (2 * kPattern), 2 * kPattern - 1 - at % (2 * kPattern));
  };
  const raster::Layout layout{.shape = {run.side, run.side}, .type = raster::CellType::float32};
  raster::OutputOptions options;
  if (!run.deflate) options.creation_options = {"COMPRESS=NONE"};
  raster::Output output(path, layout, options, {});
  std::vector<float> cells;
  raster::for_each_piece(layout.shape, [&](const raster::Window& piece) {
    cells.clear();
    for (std::uint64_t row = 0; row < piece.shape.rows; ++row) {
      const float* const heights = &pattern[mirrored(piece.origin.row + row) * kPattern];
      for (std::uint64_t column = 0; column < piece.shape.columns; ++column) {
        cells.push_back(heights[mirrored(piece.origin.column + column)]);
      }
    }
    output.write(piece, {cells.data(), piece.shape});
  });
  output.commit();
  return path;
}

bool have_same_cells(const fs::path& one, const fs::path& other) {
  raster::limit_block_cache(8 * kMebibyte);
  const auto first = raster::open(one, {}, {});
  const auto second = raster::open(other, {}, {});
  bool same = first->layout().shape == second->layout().shape;
  raster::for_each_piece(first->layout().shape, [&](const raster::Window& piece) {
    std::vector<std::uint32_t> first_bits(piece.shape.cells());
    std::vector<std::uint32_t> second_bits(piece.shape.cells());
    first->read(piece, first_bits.data());
    second->read(piece, second_bits.data());
    same = same && first_bits == second_bits;
  });
  return same;
}

struct Side {
  std::string memory;
  fs::path output;
  std::vector<double> seconds{};
  std::uint64_t peak_bytes = 0;

  void run(const fs::path& input, bool deflate) {
    fs::remove(output);
    std::vector<std::string> words = {command_path(), "fill",     input, output,
                                      "-q",           "--memory", memory};
    if (!deflate) words.insert(words.end(), {"--co", "COMPRESS=ZSTD", "--co", "ZSTD_LEVEL=1"});
    const ProcessCost cost = run_process(words);
    seconds.insert(std::ranges::upper_bound(seconds, cost.seconds), cost.seconds);
    peak_bytes = std::max(peak_bytes, cost.peak_bytes);
  }

  [[nodiscard]] double median() const { return seconds[seconds.size() / 2]; }
};

void compare(std::initializer_list<Case> cases) {
  const Table table("fill under --memory: float32 GeoTIFF to GeoTIFF, whole process",
                    {"Cells", "Compression in, out", "`--memory`", "Peak", "Time",
                     "Peak with no bound", "Time with no bound", "Ratio", "Target"});
  for (const Case& run : cases) {
    const fs::path input = input_for(run);
    Side bounded{fmt::format("{}M", run.bound_mebibytes), scratch_path("bounded.tif")};
    Side unbounded{"1T", scratch_path("unbounded.tif")};
    for (int round = 0; round < run.rounds; ++round) {
      bounded.run(input, run.deflate);
      unbounded.run(input, run.deflate);
    }
    const bool same = have_same_cells(bounded.output, unbounded.output);
    for (const fs::path& file : {input, bounded.output, unbounded.output}) fs::remove(file);
    require(same, "a bounded run gives the same cells");
    table.row({fmt::format("{}²", run.side), run.deflate ? "Deflate, Deflate" : "none, ZSTD 1",
               bounded.memory, fmt::format("{} MiB", bounded.peak_bytes / kMebibyte),
               duration_text(bounded.median()),
               fmt::format("{} MiB", unbounded.peak_bytes / kMebibyte),
               duration_text(unbounded.median()), ratio_text(bounded.median() / unbounded.median()),
               "at most 2×"});
    require(bounded.peak_bytes <= run.bound_mebibytes * kMebibyte, "the bound holds");
  }
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  using namespace quintet::bench;
  return run_sections(
      argc, argv,
      {{"memory", [] { compare({{10'000, 256, false, 3}, {10'000, 256, true, 1}}); }},
       // The next section makes its input too, unless this one has.
       {"large-input", [] { input_for(kLargeCase); }, true},
       {"large", [] { compare({kLargeCase}); }, true}});
}
