// Drainage in windows and in chunks gives what it gives in one piece.

#include <gmock/gmock.h>

#include <algorithm>

#include "check/terrain/landscapes.hpp"
#include "sample_grid.hpp"
#include "terrain/engine/drainage/accumulation.hpp"
#include "terrain/engine/drainage/chunks.hpp"
#include "terrain/engine/drainage/directions.hpp"
#include "terrain/engine/drainage/drain_plan.hpp"
#include "terrain/engine/drainage/flat_graph.hpp"

namespace quintet::terrain {
namespace {

using Bytes = std::vector<std::uint8_t>;

Shape any_whole_tiles(check::Random& random) {
  return {random.between(1, 4) * tile_side(), random.between(1, 4) * tile_side()};
}

/// Summarizes the chunks, joins them in a random order, and puts the finished ones together.
template <class Value>
std::vector<Value> in_chunks(Shape whole, check::Random& random, auto summarize, auto join,
                             auto finish) {
  std::vector<Window> chunks = cut({{}, whole}, any_whole_tiles(random));
  random.shuffle(chunks);
  std::vector<std::vector<Value>> arrays;
  std::vector<Summary> summaries;
  summaries.reserve(chunks.size());
  for (const Window& chunk : chunks) {
    summaries.push_back(summarize(chunk, arrays.emplace_back(chunk.shape.cells())));
  }
  const std::vector<Border> borders = join(summaries);
  std::vector<Value> result(whole.cells());
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    finish(chunks[i], borders[i], arrays[i]);
    into_array(result.data(), whole.columns)(chunks[i], arrays[i]);
  }
  return result;
}

TEST(DrainParts, AnyWindowsGiveTheSameDirections) {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(40, random);
    const ForcedTileSide side(random.between(2, 9));
    const auto outlets = static_cast<Outlets>(random.below(3));
    Sources sinks;
    Bytes mask(grid.shape.cells());
    if (random.chance(0.3)) {
      for (auto& flag : mask) flag = random.chance(0.01);
      sinks.mask = {mask.data()};
      if (const auto cell = grid.any_cell_with_data(random)) sinks.cells = {*cell};
    }
    const auto in_windows = [&](Shape window, bool on_disk) {
      Bytes codes(grid.shape.cells());
      FlowStore store(grid.shape, any_whole_tiles(random), on_disk ? nullptr : codes.data());
      route_windows({{grid.shape, outlets, Neighbors::eight, sinks},
                     grid.view().encoding().type,
                     from_view(grid.view()),
                     nullptr,
                     {},
                     window},
                    store, {random.chance(0.05) ? 2U : 1U});
      if (on_disk) store.copy({{}, grid.shape}, codes.data());
      return codes;
    };
    ASSERT_EQ(in_windows(any_whole_tiles(random), seed % 4 == 0), in_windows(grid.shape, false))
        << seed;
  }
}

TEST(DrainParts, AnyChunksGiveTheSameResults) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(30, random);
    const Shape whole = grid.shape;
    const ForcedTileSide side(random.between(2, 7));
    const Control one{1};
    Bytes codes(whole.cells());
    drain(grid.view(), codes, {}, Outlets::nodata, one);
    std::vector<std::uint64_t> filled(whole.cells());
    fill(grid.view(), {filled.data()}, Outlets::nodata, Neighbors::eight, one);
    const GridView levels(filled.data(), whole, grid.view().encoding(), 0, grid.view().valid());
    ASSERT_EQ(codes, in_chunks<std::uint8_t>(
                         whole, random,
                         [&](const Window& chunk, Bytes& states) {
                           const Window halo = with_halo(chunk, whole);
                           return summarize_directions(
                               {whole, chunk, grid.view().part(halo), levels.part(halo)}, states,
                               one);
                         },
                         [](const auto& summaries) { return join_directions(summaries); },
                         [&](const Window& chunk, const Border& border, Bytes& states) {
                           finish_directions(whole, chunk, border, states, one);
                         }))
        << seed;

    Bytes own;
    const auto flow_in = [&](const Window& chunk) {
      own.resize(chunk.shape.cells());
      from_array(codes.data(), whole.columns)(chunk, own.data());
      return FlowPart{whole, chunk, own};
    };
    std::vector<std::uint64_t> counts(codes.size());
    accumulate_cells({codes, whole}, counts, one);
    ASSERT_EQ(counts,
              in_chunks<std::uint64_t>(
                  whole, random,
                  [&](const Window& chunk, auto&) { return summarize_counts(flow_in(chunk), one); },
                  join_counts,
                  [&](const Window& chunk, const Border& border, auto& values) {
                    finish_counts(flow_in(chunk), border, values, one);
                  }));

    std::vector<double> weights(codes.size());
    for (double& weight : weights) weight = random.unit();
    std::vector<double> sums = weights;
    accumulate_weights({codes, whole}, sums, one);
    ASSERT_EQ(sums, in_chunks<double>(
                        whole, random,
                        [&](const Window& chunk, auto& values) {
                          from_array(weights.data(), whole.columns)(chunk, values.data());
                          return summarize_weights(flow_in(chunk), values, one);
                        },
                        join_weights,
                        [&](const Window& chunk, const Border& border, auto& values) {
                          finish_weights(flow_in(chunk), border, values, one);
                        }));

    std::vector<Cell> gauges;
    for (int left = random.below(4); left > 0; --left) {
      if (const auto gauge = grid.any_cell_with_data(random)) gauges.push_back(*gauge);
    }
    std::vector<std::uint32_t> labels(codes.size());
    watersheds({codes, whole}, gauges, labels, one);
    ASSERT_EQ(labels, in_chunks<std::uint32_t>(
                          whole, random,
                          [&](const Window& chunk, auto&) {
                            return summarize_watersheds(flow_in(chunk), gauges, one);
                          },
                          join_watersheds,
                          [&](const Window& chunk, const Border& border, auto& values) {
                            finish_watersheds(flow_in(chunk), border, values, one);
                          }));
  }
}

TEST(DrainParts, RefusesChunksThatDoNotFit) {
  const ForcedTileSide side(2);
  const Bytes codes(4, 1);
  const FlowPart left{{2, 4}, {{}, {2, 2}}, codes};
  const FlowPart right{{2, 4}, {{0, 2}, {2, 2}}, codes};
  EXPECT_THROW(summarize_counts({{2, 4}, {{0, 1}, {2, 2}}, codes}), InputError);
  EXPECT_THROW(join_counts(std::array{summarize_counts(left)}), InputError);
  const std::array both{summarize_counts(left), summarize_counts(right)};
  EXPECT_THROW(join_weights(both), InputError);
  std::vector<std::uint64_t> counts(4);
  EXPECT_THROW(finish_counts(right, join_counts(both)[0], counts), InputError);
  finish_counts(right, join_counts(both)[1], counts);
  EXPECT_THAT(counts, testing::ElementsAre(3, 4, 3, 4));
}

TEST(DrainParts, CountsPassTwoToTheThirtySecond) {
  // Water from far upstream stands in for a grid that is too large for a test.
  const ForcedTileSide side(2);
  const Tiling tiling({1, 6});
  const Bytes codes(6, 1);
  const FlowPart part{{1, 6}, {{}, {1, 6}}, codes};
  const Control control;
  ProgressMeter progress(control, "", 0);
  using Counts = RimSums<std::uint64_t>;
  RimGraph<std::uint64_t> graph(tiling.size());
  Counts::summarize(part, nullptr, graph, progress);
  graph[0].stops[0].value += 1ULL << 40;
  Counts::settle(tiling, graph);
  std::vector<std::uint64_t> counts(6);
  Counts::finish(
      part, [&](std::size_t tile) { return Counts::inflows(tiling, graph, tile); }, counts.data(),
      progress);
  EXPECT_EQ(counts[5], (1ULL << 40) + 6);
}

TEST(DrainParts, AGridBeyondMemoryIsReadInWindows) {
  const auto ground = check::fractal_terrain(1100, 1300, 1);
  const Shape shape{ground.rows, ground.columns};
  std::uint64_t largest_read = 0;
  const GridReader reader{shape, {CellType::float32}, [&](const Window& window, void* cells) {
                            largest_read = std::max(largest_read, window.shape.cells());
                            from_array(ground.heights.data(), shape.columns)(
                                window, static_cast<float*>(cells));
                          }};
  Bytes whole(shape.cells());
  drain({ground.heights.data(), shape}, whole);
  Bytes streamed(shape.cells());
  drain(reader, 13 << 20, into_array(streamed.data(), shape.columns));
  EXPECT_EQ(streamed, whole);
  EXPECT_LT(largest_read, shape.cells());
  EXPECT_THROW(drain(reader, 1 << 20, nullptr), LimitError);
}

TEST(DrainParts, ThePlanForALargeGridHasRoomForRoughGroundUnderWater) {
  // Inside a wall, every basin on a tile's rim joins the graph of the flats.
  constexpr Shape kShape{2048, 2048};
  auto heights = check::fractal_terrain(kShape.rows, kShape.columns, 1).heights;
  for (const std::size_t cell : check::edge_cells(kShape.rows, kShape.columns)) heights[cell] = 1e9;
  const std::vector<float> levels(heights.size(), 1e9);
  const Tiling tiling(kShape);
  FlatGraph<float> graph(tiling);
  const Control control{1};
  ProgressMeter progress(control, "", 0);
  Bytes states(heights.size());
  route_part<float>(
      {kShape, {{}, kShape}, {heights.data(), kShape}, {levels.data(), kShape}},
      {states.data(), {{}, kShape}}, progress,
      [&](std::size_t tile, FlatSummary<float> flats) { graph.add(tile, std::move(flats)); });

  const GridReader large{{20'000, 20'000}, {CellType::float32}, nullptr};
  const DrainPlan plan = plan_drainage(large, 1, 380 << 20, {2});
  EXPECT_LT((graph.bytes() + graph.search_bytes()) / tiling.size(),
            (plan.flat_bytes + plan.search_bytes) / Tiling(large.shape).size());
}

}  // namespace
}  // namespace quintet::terrain
