#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "check/random.hpp"
#include "check/terrain/landscapes.hpp"
#include "common/core/isa.hpp"
#include "common/core/stopwatch.hpp"
#include "fresh_memory.hpp"
#include "heap_meter.hpp"
#include "peer.hpp"
#include "quintet/terrain.hpp"
#include "quintet/terrain/stages.hpp"
#include "smooth_terrain.hpp"
#include "streaming.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

using terrain::Neighbors;
using terrain::Shape;

constexpr std::size_t kSide = 4000;

/// Heights, and room for their levels that is already paged in, as a fill in place has it.
template <class Number>
struct Field {
  Shape shape;
  std::vector<Number> heights;
  std::vector<Number> levels = heights;

  [[nodiscard]] terrain::GridView view() const { return {heights.data(), shape}; }

  void fill(unsigned threads = 1, Neighbors neighbors = Neighbors::eight) {
    terrain::fill(view(), {levels.data()}, terrain::Outlets::nodata, neighbors, {threads});
  }

  [[nodiscard]] std::string per_cell(double seconds) const {
    return duration_text(seconds / static_cast<double>(shape.cells()));
  }
};

Field<float> field_of(check::Terrain<float> terrain) {
  return {{terrain.rows, terrain.columns}, std::move(terrain.heights)};
}

Field<float> fractal(std::size_t side = kSide) {
  return field_of(check::fractal_terrain(side, side, 1));
}

Field<float> permutation() { return field_of(check::permutation_terrain(kSide, kSide, 1)); }

/// An SRTM tile is big-endian int16. Empty if the file is not at hand.
Field<std::int16_t> srtm_tile() {
  constexpr Shape kShape{1201, 1201};
  const char* folder = std::getenv("QUINTET_TEST_DATA");
  std::ifstream file(fmt::format("{}/terrain/N00E010.hgt", folder != nullptr ? folder : ""));
  std::vector<std::int16_t> heights;
  for (char high = 0, low = 0; file.get(high) && file.get(low);) {
    heights.push_back(static_cast<std::int16_t>(high * 256 + static_cast<std::uint8_t>(low)));
  }
  if (heights.size() != kShape.cells()) return {};
  return {kShape, heights};
}

/// The peer fills in place, so it never pays for fresh memory.
template <class Number>
void compare_fills(const Table& table, const std::string& name, Field<Number> field, int rounds) {
  std::vector<Number> theirs;
  std::optional<FreshArray<Number>> fresh;
  const auto prepare = [&] {
    theirs = field.heights;
    fresh.reset();
  };
  const auto fill_fresh = [&] {
    terrain::fill(field.view(), {fresh.emplace(theirs.size()).data()}, terrain::Outlets::nodata,
                  Neighbors::eight, {1});
  };
  const auto seconds = median_seconds(
      rounds,
      {prepare, [&] { peer_fill(theirs.data(), field.shape); }, [&] { field.fill(); }, fill_fresh});
  require(
      theirs == field.levels && fresh && std::equal(theirs.begin(), theirs.end(), fresh->data()),
      "all fills give the same levels");
  table.row({name, field.per_cell(seconds[1]), field.per_cell(seconds[2]),
             ratio_text(seconds[1] / seconds[2]), field.per_cell(seconds[3]),
             ratio_text(seconds[1] / seconds[3])});
}

void fill_section() {
  if (!has_richdem()) fmt::print("\nRichDEM was not found, so the peer is the heap baseline.\n");
  Field<std::int16_t> srtm = srtm_tile();
  if (srtm.heights.empty()) fmt::print("\nN00E010.hgt is not under $QUINTET_TEST_DATA/terrain.\n");
  const Table table("fill, one thread, median time a cell",
                    {"Grid", has_richdem() ? "Wei2018" : "Heap", "Quintet", "Ratio",
                     "Quintet, fresh output", "Ratio, fresh output"});
  if (!srtm.heights.empty()) compare_fills(table, "N00E010.hgt", srtm, 15);
  compare_fills(table, "4000² smooth", field_of(smooth_terrain(kSide, 1)), 5);
  compare_fills(table, "4000² fractal", fractal(), 5);
  compare_fills(table, "4000² permutation", permutation(), 3);
}

void shapes_section() {
  const Table table("fill on awkward ground, 4000², one thread",
                    {"Grid", "Time a cell", "Against the permutation"});
  Field<float> baseline = permutation();
  const auto compare = [&](const std::string& name, Field<float> field) {
    const auto seconds = median_seconds(3, {[&] { baseline.fill(); }, [&] { field.fill(); }});
    table.row({name, field.per_cell(seconds[1]), ratio_text(seconds[1] / seconds[0])});
  };
  compare("Spiral", field_of(check::spiral_terrain(kSide, kSide)));
  compare("Maze", field_of(check::maze_terrain(kSide, kSide, 1)));
  compare("One great flat", field_of(check::flat_terrain(kSide, kSide)));
}

void scale_section() {
  const Table table("fill at scale", {"Work", "Figure"});
  const auto add_rows = [&](std::string_view name, Field<float>& field) {
    const auto seconds = median_seconds(7, {[&] { field.fill(1); }, [&] { field.fill(2); }});
    table.row(
        {fmt::format("Two threads against one, {}", name), ratio_text(seconds[0] / seconds[1])});
    const auto bytes = static_cast<double>(peak_heap_bytes([&] { field.fill(2); }));
    table.row({fmt::format("Peak bytes a cell beyond input and output, {}", name),
               fmt::format("{:.2f}", bytes / static_cast<double>(field.shape.cells()))});
  };
  Field<float> small = permutation();
  add_rows("4000² permutation", small);
  small = field_of(check::checkerboard_terrain(kSide, kSide, 1));
  add_rows("4000² checkerboard", small);
  small = fractal();
  add_rows("4000² fractal", small);
  Field<float> large = fractal(12'650);
  const auto seconds = median_seconds(3, {[&] { small.fill(); }, [&] { large.fill(); }});
  table.row({"Time a cell at ten times the cells, 12,650² fractal",
             ratio_text(seconds[1] / seconds[0] / 10)});
}

void swim_section() {
  const Table table("swim between opposite corners, set lowest; 4000², one thread",
                    {"Grid", "Seed", "Dijkstra", "Quintet", "Ratio"});
  for (const auto& [name, make] : {std::pair{"Fractal", &check::fractal_terrain},
                                   std::pair{"Permutation", &check::permutation_terrain}}) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      check::Terrain<float> ground = make(kSide, kSide, seed);
      ground.heights.front() = ground.heights.back() = std::ranges::min(ground.heights) - 1;
      const Stopwatch watch;
      const auto theirs = swim_level(ground, 0, kSide * kSide - 1, 4);
      const double heap_seconds = watch.seconds();
      std::optional<terrain::Height> ours;
      const auto swim = [&] {
        ours = terrain::swim({ground.heights.data(), {kSide, kSide}}, {0, 0},
                             {kSide - 1, kSide - 1}, Neighbors::four, {1});
      };
      const double seconds = median_seconds(3, {swim})[0];
      require(theirs && ours == terrain::Height(*theirs), "both find the same level");
      table.row({name, std::to_string(seed), duration_text(heap_seconds), duration_text(seconds),
                 ratio_text(heap_seconds / seconds)});
    }
  }
}

void pairs_section() {
  const Table table("100,000 pairs on 4000², one thread", {"Grid", "One fill", "Pairs", "Ratio"});
  check::Random random(1);
  std::vector<terrain::Pair> pairs(100'000);
  for (terrain::Pair& pair : pairs) {
    pair = {{random.below(kSide), random.below(kSide)}, {random.below(kSide), random.below(kSide)}};
  }
  const auto compare = [&](const std::string& name, Field<float> field) {
    const auto seconds = median_seconds(
        5, {[&] { field.fill(); },
            [&] { DoNotOptimize(swim_pairs(field.view(), pairs, Neighbors::four, {1})); }});
    table.row({name, duration_text(seconds[0]), duration_text(seconds[1]),
               ratio_text(seconds[1] / seconds[0])});
  };
  compare("Fractal", fractal());
  compare("Permutation", permutation());
}

void stages_section() {
  const Table table(
      "flood from a corner with a table of 1,000 levels, 4000², one thread, time a cell",
      {"Grid", "One flood", "With the table", "Ratio", "With an area for each row", "Ratio"});
  const auto compare = [&](const std::string& name, Field<float> field) {
    // The levels span all heights, so that every cell is summed.
    const auto [lowest, highest] = std::ranges::minmax(field.heights);
    std::vector<long double> surfaces;
    for (int i = 1; i <= 1000; ++i) surfaces.push_back(std::lerp(lowest, highest, i / 1000.0L));
    std::vector<double> areas(kSide);
    std::iota(areas.begin(), areas.end(), 9000.1);
    const auto flood = [&] {
      terrain::flood(field.view(), {field.levels.data()}, {{{0, 0}}}, Neighbors::four, {1});
    };
    const auto tabulate = [&](std::span<const double> row_areas) {
      flood();
      terrain::StageCurve curve(field.view().encoding(), surfaces, row_areas);
      curve.add({}, field.view(), {field.levels.data(), field.shape}, {}, {1});
      require(curve.stages().back().cells == field.shape.cells(), "the last level covers all");
    };
    const auto seconds =
        median_seconds(5, {flood, [&] { tabulate({}); }, [&] { tabulate(areas); }});
    table.row({name, field.per_cell(seconds[0]), field.per_cell(seconds[1]),
               fmt::format("{:.2f}×", seconds[1] / seconds[0]), field.per_cell(seconds[2]),
               fmt::format("{:.2f}×", seconds[2] / seconds[0])});
  };
  compare("Smooth", field_of(smooth_terrain(kSide, 1)));
  compare("Fractal", fractal());
}

void kernels_section() {
  const Table table("fill by instruction set, 4000² fractal, one thread, time a cell",
                    {"Kernels", "float32", "float32, 4 neighbours", "float64"});
  Field<float> narrow = fractal();
  Field<double> wide{narrow.shape, {narrow.heights.begin(), narrow.heights.end()}};
  for (const Isa isa : supported_isas()) {
    const ForcedIsa forced(isa);
    const auto seconds = median_seconds(
        3,
        {[&] { narrow.fill(); }, [&] { narrow.fill(1, Neighbors::four); }, [&] { wide.fill(); }});
    table.row({std::string(name_of(isa)), narrow.per_cell(seconds[0]), narrow.per_cell(seconds[1]),
               wide.per_cell(seconds[2])});
  }
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  using namespace quintet::bench;
  return run_sections(argc, argv,
                      {{"fill", fill_section},
                       {"shapes", shapes_section},
                       {"scale", scale_section},
                       {"swim", swim_section},
                       {"pairs", pairs_section},
                       {"stages", stages_section},
                       {"kernels", kernels_section},
                       {"stream", stream_section},
                       {"huge", huge_section, true}});
}
