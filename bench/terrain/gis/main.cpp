// The whole `quintet fill` command, from file to file: against gdal_translate, and under --memory.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "against_gdal.hpp"
#include "files.hpp"
#include "support/process.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

struct Case {
  std::uint64_t side;
  std::uint64_t bound_mebibytes;
  bool deflate;  ///< Quintet's default, in and out. Otherwise a plain input and ZSTD's fastest out.
  int rounds;
};

constexpr Case kLargeCase{32'000, 1024, false, 1};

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
                     "Peak with no bound", "Time with no bound", "Ratio"});
  for (const Case& run : cases) {
    const fs::path input = terrain_file(run.side, run.deflate);
    Side bounded{fmt::format("{}M", run.bound_mebibytes), scratch_path("bounded.tif")};
    Side unbounded{"1T", scratch_path("unbounded.tif")};
    for (int round = 0; round < run.rounds; ++round) {
      bounded.run(input, run.deflate);
      unbounded.run(input, run.deflate);
    }
    const bool same = have_same_cells(bounded.output, unbounded.output);
    for (const fs::path& file : {input, bounded.output, unbounded.output}) fs::remove(file);
    require(same, "a bounded run gives the same cells");
    table.row(
        {fmt::format("{}²", run.side), run.deflate ? "Deflate, Deflate" : "none, ZSTD 1",
         bounded.memory, fmt::format("{} MiB", bounded.peak_bytes / kMebibyte),
         duration_text(bounded.median()), fmt::format("{} MiB", unbounded.peak_bytes / kMebibyte),
         duration_text(unbounded.median()), ratio_text(bounded.median() / unbounded.median())});
    require(bounded.peak_bytes <= run.bound_mebibytes * kMebibyte, "the bound holds");
  }
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  using namespace quintet::bench;
  return run_sections(
      argc, argv,
      {{"translate", compare_with_gdal_translate},
       {"memory", [] { compare({{10'000, 256, false, 3}}); }, true},
       // The next section makes its input too, unless this one has.
       {"large-input", [] { terrain_file(kLargeCase.side, kLargeCase.deflate); }, true},
       {"large", [] { compare({kLargeCase}); }, true}});
}
