#include "terrain/study/drainage.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "check/random.hpp"
#include "check/terrain/drainage.hpp"
#include "check/terrain/landscapes.hpp"
#include "terrain/study/drainage_tables.hpp"

namespace quintet::study {
namespace {

using terrain::Cell;
using terrain::Shape;

/// Every result of one run, as numbers, with -1 for NaN.
std::vector<double> all_results(Drainage& drainage, const terrain::GridView& heights,
                                const GroundSizes& ground, std::span<const Cell> points,
                                Extent threshold) {
  std::vector<double> numbers;
  const auto keep = [&]<class Value>(Value, const auto& produce) {
    std::vector<Value> values(heights.shape().cells());
    produce(into_array(values.data(), heights.shape().columns));
    for (const Value value : values) numbers.push_back(std::isnan(value) ? -1 : value);
  };
  const std::vector<Gauge> gauges = drainage.gauges(points, {70});
  for (const auto& [cell, cells, area] : gauges) {
    numbers.insert(numbers.end(), {1.0 * cell.row, 1.0 * cell.column, 1.0 * cells, area});
  }
  const Cell outlet = drainage.largest_outlet().cell;
  numbers.insert(numbers.end(), {1.0 * outlet.row, 1.0 * outlet.column});
  const terrain::StreamNetwork streams = drainage.streams(threshold);
  const ViewWindow view = terrain::from_view(heights);
  keep(std::uint8_t{}, [&](const auto& take) { drainage.directions(FlowCodes::taudem, take); });
  keep(std::uint64_t{}, [&](const auto& take) { drainage.counts(take); });
  keep(0.0, [&](const auto& take) { drainage.areas(take); });
  keep(0.0, [&](const auto& take) { drainage.sums(view, {0.1, 3}, take); });
  keep(std::uint8_t{}, [&](const auto& take) { drainage.orders(streams, take); });
  keep(0.0, [&](const auto& take) { drainage.hand(streams, view, {}, take); });
  WatershedTally tally(ground);
  keep(std::uint32_t{}, [&](const auto& take) {
    drainage.watersheds(gauges, [&](const auto& window, auto labels) {
      take(window, labels);
      tally.add(window, labels);
    });
  });
  numbers.push_back(std::get<double>(tally.feature(1).values[2]));
  return numbers;
}

struct DrainedSample {
  explicit DrainedSample(check::Random& random)
      : shape{random.between(1U, 30U), random.between(1U, 30U)},
        heights(check::fractal_terrain(shape.rows, shape.columns, random.below(999U)).heights),
        codes(heights.size()) {
    for (std::size_t i = 1; i < heights.size(); ++i)
      heights[i] = random.chance(0.03) ? NAN : heights[i];
    ground = {{}, {}};
    for (auto rows = random.chance(0.5) ? shape.rows : 1; rows > 0; --rows) {
      ground.sizes.push_back({20 + random.unit(), 30});
      ground.areas.push_back(ground.sizes.back().width * 30);
    }
    terrain::drain(view(), codes, ground.sizes, terrain::Outlets::edge, {1});
  }

  [[nodiscard]] terrain::GridView view() const { return {heights.data(), shape}; }

  Shape shape;
  std::vector<float> heights;
  std::vector<std::uint8_t> codes;
  GroundSizes ground;
};

TEST(Drainage, NoResultDependsOnTheWindows) {
  const Control control{1};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    check::Random random(seed);
    const terrain::ForcedTileSide side(random.between(2, 9));
    const DrainedSample sample(random);
    const std::vector<Cell> points(random.below(2U));
    const Extent threshold = random.chance(0.5) ? Extent{3, true} : Extent{2500};
    Drainage whole({sample.codes, sample.shape}, sample.ground, control);
    const Shape window{random.between(1, 3) * terrain::tile_side(),
                       random.between(1, 3) * terrain::tile_side()};
    terrain::FlowStore file(sample.shape, window, nullptr);
    file.write({{}, sample.shape}, sample.codes.data());
    Drainage streamed(std::move(file), sample.ground, control);
    ASSERT_EQ(all_results(streamed, sample.view(), sample.ground, points, threshold),
              all_results(whole, sample.view(), sample.ground, points, threshold))
        << seed;
  }
}

TEST(Drainage, LinksMatchThePlainCode) {
  const Control control{1};
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    check::Random random(seed);
    const terrain::ForcedTileSide side(random.between(1, 20));
    const DrainedSample sample(random);
    const auto [rows, columns] = sample.shape;
    const check::Ways ways(rows, columns, sample.codes);
    std::vector<check::Spacing> spacings;
    std::vector<long double> areas;
    for (std::size_t row = 0; row < rows; ++row) {
      spacings.push_back({terrain::size_in_row(sample.ground.sizes, row).width, 30});
      areas.insert(areas.end(), columns, sample.ground.area_in_row(row));
    }
    areas = ways.accumulation(areas);
    const double threshold = random.between(1, 4000);
    std::vector<bool> is_stream;
    is_stream.reserve(areas.size());
    for (const long double area : areas) is_stream.push_back(area >= threshold);
    const auto plain = ways.links(is_stream, spacings);
    const auto orders = ways.strahler_orders(is_stream);

    Drainage drainage({sample.codes, sample.shape}, sample.ground, control);
    std::size_t count = 0;
    drainage.links(drainage.streams({threshold}), [&](const StreamLink& link) {
      ASSERT_EQ(link.id, ++count);
      check::PlainLink right = plain.at(count - 1);
      if (right.cells.size() == 1) right.cells.push_back(right.last);
      std::vector<std::size_t> cells;
      cells.reserve(link.cells.size());
      for (const Cell cell : link.cells)
        cells.push_back(terrain::index_in({{}, sample.shape}, cell));
      ASSERT_EQ(cells, right.cells) << seed;
      ASSERT_EQ(link.downstream.value_or(0), right.downstream);
      ASSERT_EQ(link.order, orders[right.last]);
      ASSERT_NEAR(link.length, right.length, 1e-9);
      ASSERT_NEAR(link.area, static_cast<double>(areas[right.last]), 1e-6);
    });
    ASSERT_EQ(count, plain.size()) << seed;
  }
}

TEST(Drainage, WarnsOfAGaugeBesideAStreamOrBelowTheEdge) {
  // One row of five runs east from the second column, and all other ways end where they begin.
  constexpr Shape kShape{5, 1200};
  std::vector<std::uint8_t> codes(kShape.cells());
  std::fill_n(&codes[2 * kShape.columns + 1], kShape.columns - 1, 1);
  const GroundSizes ground{.in_metres = true};
  const auto warnings = [&](const std::vector<Cell>& points, Extent radius) {
    std::string said;
    const Control control{.on_warning = [&](std::string_view text) { said += text; }};
    Drainage drainage({codes, kShape}, ground, control);
    drainage.watersheds(drainage.gauges(points, radius), [](const auto&, auto) {});
    return said;
  };
  EXPECT_EQ(warnings({{2, 1199}, {1, 50}}, {}), "");
  EXPECT_EQ(warnings({{1, 1100}}, {1}), "");
  EXPECT_THAT(warnings({{2, 9}, {1, 1100}, {3, 1150}}, {}),
              testing::StartsWith("gauge 2 drains 1 cell, but [2, 1101] beside it drains 1,101 "
                                  "cells (likewise 1 more gauge)"));
  codes[2 * kShape.columns] = 1;
  EXPECT_EQ(warnings({{2, 20}, {2, 9}}, {}),
            "the watershed of gauge 2 reaches the grid's edge, and may go on beyond it");
}

TEST(Drainage, StreamsBeyondTheirMemoryAreRefused) {
  const std::vector<std::uint8_t> codes(100, 1);
  const GroundSizes ground;
  const Control control;
  Drainage drainage({codes, {10, 10}}, ground, control);
  EXPECT_THROW(drainage.streams({1}, 100), LimitError);
}

}  // namespace
}  // namespace quintet::study
