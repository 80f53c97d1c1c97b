#include <fmt/format.h>

#include <cmath>

#include "../engine/fresh_memory.hpp"
#include "../engine/heap_meter.hpp"
#include "../engine/smooth_terrain.hpp"
#include "check/terrain/landscapes.hpp"
#include "peer.hpp"
#include "quintet/terrain/hollows.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

constexpr std::size_t kSide = 4000;
constexpr std::size_t kCells = kSide * kSide;

check::Terrain<float>& smooth() {
  static check::Terrain<float> terrain = smooth_terrain(kSide, 1);
  return terrain;
}

terrain::GridView view_of(const check::Terrain<float>& ground) {
  return {ground.heights.data(), {ground.rows, ground.columns}};
}

std::string per_cell(double seconds) { return duration_text(seconds / kCells); }

terrain::WaterBalance rain_on(const check::Terrain<float>& ground, double depth,
                              terrain::Neighbors neighbors = terrain::Neighbors::eight) {
  const FreshArray<float> depths(ground.heights.size());
  return rain(view_of(ground), {depth}, depths.data(), {.neighbors = neighbors}, UINT64_MAX, {1});
}

void hollows_section() {
  const Table table("hollows with catchments, 4000², one thread, median time a cell",
                    {"Grid", "Hollows", "drain, directions only", "hollows", "Ratio"});
  const auto compare = [&](const std::string& name, const check::Terrain<float>& ground) {
    std::size_t count = 0;
    const auto directions = [&] {
      const FreshArray<std::uint8_t> codes(kCells);
      drain(view_of(ground), {codes.data(), kCells}, {}, terrain::Outlets::nodata, {1});
    };
    const auto seconds = median_seconds(
        5, {directions, [&] { count = hollows(view_of(ground), {}, {}, {1}).table().size(); }});
    table.row({name, std::to_string(count), per_cell(seconds[0]), per_cell(seconds[1]),
               ratio_text(seconds[1] / seconds[0])});
  };
  compare("Smooth", smooth());
  compare("Fractal", check::fractal_terrain(kSide, kSide, 1));
}

void rain_section() {
  const Table table("rain on 4000² smooth, one thread, time a cell",
                    {"Rain", "Share held", "RichDEM", "Quintet", "Ratio"});
  for (const double depth : {0.03, 1000.0}) {
    std::optional<double> theirs;
    terrain::WaterBalance ours;
    const double peer = median_seconds(1, {[&] { theirs = peer_rain(smooth(), depth); }})[0];
    const double seconds = median_seconds(3, {[&] { ours = rain_on(smooth(), depth); }})[0];
    // RichDEM sends water to the lowest neighbour, not the steepest, so a little goes elsewhere.
    require(!theirs || std::abs(*theirs / ours.held - 1) < 0.02, "both hold as much water");
    table.row({fmt::format("{}", depth), fmt::format("{:.1f}%", 100 * ours.held / ours.fallen),
               theirs ? per_cell(peer) : "not found", per_cell(seconds),
               theirs ? ratio_text(peer / seconds) : ""});
  }
}

void rain_memory_section() {
  const Table table("rain, peak bytes a cell beyond input and output",
                    {"Grid", "8 neighbours", "4 neighbours"});
  const auto measure = [&](const std::string& name, const check::Terrain<float>& ground,
                           double depth) {
    const auto bytes = [&](terrain::Neighbors neighbors) {
      const auto peak = peak_heap_bytes([&] { rain_on(ground, depth, neighbors); });
      return fmt::format("{:.1f}",
                         static_cast<double>(peak) / static_cast<double>(ground.heights.size()));
    };
    table.row({name, bytes(terrain::Neighbors::eight), bytes(terrain::Neighbors::four)});
  };
  measure("4000² smooth", smooth(), 0.03);
  measure("2000² permutation", check::permutation_terrain(2000, 2000, 1), 10'000);
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  using namespace quintet::bench;
  return run_sections(
      argc, argv,
      {{"hollows", hollows_section}, {"rain", rain_section}, {"memory", rain_memory_section}});
}
