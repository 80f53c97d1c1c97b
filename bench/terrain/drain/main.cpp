// Drainage: against other tools, on awkward ground, at scale, and under --memory.

#include <fmt/format.h>

#include <string>
#include <vector>

#include "check/terrain/landscapes.hpp"
#include "ground.hpp"
#include "peers.hpp"
#include "support/process.hpp"
#include "support/report.hpp"
#include "terrain/engine/heap_meter.hpp"
#include "terrain/engine/smooth_terrain.hpp"
#include "terrain/gis/files.hpp"

namespace quintet::bench {
namespace {

constexpr std::size_t kDrainedSide = 4000;

Ground drained_fractal(std::size_t side = kDrainedSide) {
  return {fmt::format("{}² fractal", side), check::fractal_terrain(side, side, 1)};
}

void drain_shapes_section() {
  const std::optional<Ground> srtm = real_ground("N00E010.hgt");
  const Table table("Directions and accumulation by kind of ground",
                    {"Grid", "Time a cell, one thread", "Against the fractal",
                     "Two threads against one", "Peak bytes a cell beyond input and outputs"});
  double fractal_per_cell = 0;
  const auto add = [&](const Ground& ground) {
    const auto seconds = median_seconds(5, {[&] { ground.drain(1); }, [&] { ground.drain(2); }});
    const auto cells = static_cast<double>(ground.shape.cells());
    const auto bytes = static_cast<double>(peak_heap_bytes([&] { ground.drain(2); }));
    if (fractal_per_cell == 0) fractal_per_cell = seconds[0] / cells;
    table.row({ground.name, ground.per_cell(seconds[0]),
               ratio_text(seconds[0] / cells / fractal_per_cell),
               ratio_text(seconds[0] / seconds[1]), fmt::format("{:.2f}", bytes / cells)});
  };
  add(drained_fractal());
  add({"4000² smooth", smooth_terrain(kDrainedSide, 1)});
  add({"4000² flat", check::flat_terrain(kDrainedSide, kDrainedSide)});
  add({"4000² spiral", check::spiral_terrain(kDrainedSide, kDrainedSide)});
  if (srtm) add(*srtm);
}

void drain_scale_section() {
  const Table table("Directions and accumulation at ten times the cells, one thread, time a cell",
                    {"4000² fractal", "12,650² fractal", "Ratio"});
  const Ground small = drained_fractal();
  const Ground large = drained_fractal(12'650);
  const double few = median_seconds(3, {[&] { small.drain(1); }})[0];
  const double many = median_seconds(1, {[&] { large.drain(1); }})[0];
  table.row({small.per_cell(few), large.per_cell(many), ratio_text(many / few / 10)});
}

/// This must run before the other sections, since Linux counts this process's peak in the
/// command's.
void drain_memory_section() {
  constexpr std::uint64_t kSide = 20'000;
  constexpr std::uint64_t kBoundMebibytes = 512;
  const Table table(
      "drain under --memory: float32 GeoTIFF to directions and accumulation",
      {"Cells", "`--memory`", "Peak", "Time", "Peak with no bound", "Time with no bound", "Ratio"});
  const fs::path input = terrain_file(kSide, false);
  const auto output = [](const std::string& memory, const char* product) {
    return scratch_path(fmt::format("{}-{}.tif", product, memory));
  };
  const auto run = [&](const std::string& memory) {
    return run_process({command_path(), "drain", input, output(memory, "directions"),
                        "--accumulation", output(memory, "counts"), "--memory", memory,
                        "--overwrite", "-q"});
  };
  const std::string bound = fmt::format("{}M", kBoundMebibytes);
  const ProcessCost bounded = run(bound);
  const ProcessCost unbounded = run("1T");
  fs::remove(input);
  for (const char* product : {"directions", "counts"}) {
    require(have_same_cells(output(bound, product), output("1T", product)),
            "a bounded run gives the same cells");
    for (const std::string& memory : {bound, std::string("1T")})
      fs::remove(output(memory, product));
  }
  table.row({"20,000²", bound, fmt::format("{} MiB", bounded.peak_bytes / kMebibyte),
             duration_text(bounded.seconds),
             fmt::format("{} MiB", unbounded.peak_bytes / kMebibyte),
             duration_text(unbounded.seconds), ratio_text(bounded.seconds / unbounded.seconds)});
  require(bounded.peak_bytes <= kBoundMebibytes * kMebibyte, "the bound holds");
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  using namespace quintet::bench;
  return run_sections(argc, argv,
                      {{"memory", drain_memory_section, true},
                       {"peers", drain_peers_section},
                       {"shapes", drain_shapes_section},
                       {"scale", drain_scale_section, true},
                       {"agreement", drain_agreement_section, true}});
}
