#include "streaming.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "check/terrain/landscapes.hpp"
#include "common/core/stopwatch.hpp"
#include "heap_meter.hpp"
#include "quintet/terrain/stream.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

using terrain::GridReader;
using terrain::GridView;
using terrain::Window;

constexpr std::uint64_t kMebibyte = 1 << 20;

std::string mebibyte_text(std::uint64_t bytes) { return fmt::format("{} MiB", bytes / kMebibyte); }

template <class Number>
GridReader reader_of(const check::Terrain<float>& ground) {
  const auto read = [&ground](const Window& window, void* cells) {
    auto* to = static_cast<Number*>(cells);
    for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
      const std::size_t first = (window.origin.row + row) * ground.columns + window.origin.column;
      to = std::copy_n(&ground.heights[first], window.shape.columns, to);
    }
  };
  return {{ground.rows, ground.columns}, {terrain::type_of(Number{})}, read};
}

void add_stream_row(const Table& table, const std::string& name, const GridReader& grid,
                    std::uint64_t memory) {
  const auto four = terrain::Neighbors::four;
  const auto fill_within = [&](std::uint64_t bytes) {
    fill(grid, bytes, [](auto&&...) {}, terrain::Outlets::nodata, four);
  };
  const terrain::Cell corner{grid.shape.rows - 1, grid.shape.columns - 1};
  const auto filling = peak_heap_bytes([&] { fill_within(memory); });
  const auto swimming = peak_heap_bytes([&] { swim_route(grid, memory, {}, corner, four); });
  require(std::cmp_less_equal(std::max(filling, swimming), memory), "the memory bound holds");
  const auto seconds =
      median_seconds(3, {[&] { fill_within(UINT64_MAX); }, [&] { fill_within(memory); }});
  table.row({name, mebibyte_text(memory), mebibyte_text(filling), mebibyte_text(swimming),
             ratio_text(seconds[1] / seconds[0])});
}

}  // namespace

void stream_section() {
  const Table table(
      "streaming from memory, 4000², 4 neighbours, all threads",
      {"Grid", "Allowed", "Peak, fill", "Peak, swim with route", "Fill time against unbounded"});
  auto ground = check::fractal_terrain(4000, 4000, 1);
  add_stream_row(table, "Fractal, float32", reader_of<float>(ground), 48 * kMebibyte);
  ground = check::checkerboard_terrain(4000, 4000, 1);
  add_stream_row(table, "Checkerboard, float64", reader_of<double>(ground), 48 * kMebibyte);
}

void huge_section() {
  // A plain at 1 in a rim at 9. A dyke at 9 cuts off the last rows; its gap at 7 and the rim's
  // notch at 3 both lie past cell 2^32.
  constexpr std::uint64_t kLength = 66'000;
  constexpr std::uint64_t kDyke = kLength - 100;
  const auto read = [](const Window& window, void* cells) {
    auto* to = static_cast<std::uint8_t*>(cells);
    const auto set = [&](std::uint64_t column, std::uint8_t height) {
      const std::uint64_t offset = column - window.origin.column;
      if (offset < window.shape.columns) to[offset] = height;
    };
    for (auto row = window.origin.row; row < window.origin.row + window.shape.rows; ++row) {
      const bool is_wall = row == 0 || row == kDyke || row == kLength - 1;
      std::fill_n(to, window.shape.columns, is_wall ? 9 : 1);
      set(0, 9);
      set(kLength - 1, 9);
      if (is_wall && row > 0) set(500, row == kDyke ? 7 : 3);
      to += window.shape.columns;
    }
  };
  const GridReader grid{{kLength, kLength}, {terrain::CellType::uint8}, read};
  const std::uint64_t memory = 1024 * kMebibyte;
  const Table table("66,000² uint8 in 1 GiB, all threads", {"Work", "Time"});

  std::uint64_t at_seven = 0;
  std::uint64_t at_three = 0;
  const Stopwatch filling;
  fill(grid, memory, [&](const Window& window, const GridView&, const GridView& levels) {
    const auto* cells = static_cast<const std::uint8_t*>(levels.cells());
    at_seven += std::count(cells, cells + window.shape.cells(), 7);
    at_three += std::count(cells, cells + window.shape.cells(), 3);
  });
  require(at_seven == (kDyke - 1) * (kLength - 2) + 1 && at_three == 98 * (kLength - 2) + 1,
          "each side of the dyke fills to its own spill level");
  table.row({"fill", duration_text(filling.seconds())});

  const Stopwatch swimming;
  const auto crossing = swim_route(grid, memory, {1, 1}, {kLength - 2, kLength - 2});
  require(crossing && crossing->pass == terrain::Cell{kDyke, 500}, "the pass is the dyke's gap");
  table.row({"swim, level and pass", duration_text(swimming.seconds())});
}

}  // namespace quintet::bench
