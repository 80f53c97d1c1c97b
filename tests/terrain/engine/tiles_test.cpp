#include <array>
#include <functional>

#include "sample_grid.hpp"
#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {
namespace {

/// A grid cut unevenly, and each part cut again, as a scheduler's tree of joins.
struct Patch {
  Window window;
  std::vector<Patch> parts{};
  std::vector<Summary> summaries{};
  Border border{};
  Border nodata_border{};
};

std::vector<Window> cut_unevenly(const Window& window, int depth, check::Random& random) {
  if (depth == 0 || window.shape.cells() == 1) return {window};
  const bool by_rows =
      random.below(window.shape.rows + window.shape.columns - 2) + 1 < window.shape.rows;
  const auto length = by_rows ? &Shape::rows : &Shape::columns;
  Window first = window;
  Window second = window;
  first.shape.*length = 1 + random.below(window.shape.*length - 1);
  second.shape.*length -= first.shape.*length;
  (by_rows ? second.origin.row : second.origin.column) += first.shape.*length;
  std::vector<Window> windows = cut_unevenly(first, depth - 1, random);
  for (const Window& part : cut_unevenly(second, depth - 1, random)) windows.push_back(part);
  random.shuffle(windows);
  return windows;
}

Patch patch_tree(const Window& window, int levels, check::Random& random) {
  Patch patch{window};
  if (levels == 0) return patch;
  for (const Window& part : cut_unevenly(window, random.below(4), random)) {
    patch.parts.push_back(patch_tree(part, levels - 1, random));
  }
  return patch;
}

Summary join_upwards(Patch& patch, const std::function<Summary(const Patch&)>& summary_of) {
  if (patch.parts.empty()) return summary_of(patch);
  patch.summaries.clear();
  for (Patch& part : patch.parts) patch.summaries.push_back(join_upwards(part, summary_of));
  return join(patch.summaries);
}

void spread_downwards(Patch& patch, Border Patch::* border, bool is_top,
                      std::vector<Patch*>& tiles) {
  if (patch.parts.empty()) return tiles.push_back(&patch);
  const std::vector<Border> borders = spread(patch.summaries, is_top ? nullptr : &(patch.*border));
  for (std::size_t i = 0; i < borders.size(); ++i) {
    patch.parts[i].*border = borders[i];
    spread_downwards(patch.parts[i], border, false, tiles);
  }
}

TEST(Tiles, JoinedAsATreeGiveTheResultInMemory) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    check::Random random(seed);
    const SampleGrid grid = SampleGrid::any(seed % 100 == 0 ? 400 : 30, random);
    const SampleTask sample(grid, random);
    const Task& task = sample.task;
    const auto tile_of = [&](const Patch& patch) {
      const MaskView mask{sample.mask.empty() ? nullptr : sample.mask.data()};
      return Tile{patch.window.origin, grid.view().part(patch.window),
                  mask_from(mask, grid.shape.columns, patch.window.origin), &patch.nodata_border};
    };
    Patch top = patch_tree({{}, grid.shape}, random.between(1, 3), random);
    std::vector<Patch*> tiles;
    join_upwards(top, [&](const Patch& patch) { return summarize_nodata(task, tile_of(patch)); });
    spread_downwards(top, &Patch::nodata_border, true, tiles);
    tiles.clear();
    join_upwards(top, [&](const Patch& patch) { return summarize(task, tile_of(patch)); });
    spread_downwards(top, &Patch::border, true, tiles);
    Raised raised(grid);
    Raised part(grid);
    for (const Patch* patch : tiles) {
      const Coverage coverage = finish(task, tile_of(*patch), patch->border, part.output());
      raised.coverage.with_data += coverage.with_data;
      raised.coverage.reached += coverage.reached;
      raised.paste(patch->window, grid.shape,
                   {part.cells.data(), patch->window.shape, grid.encoding, 0, {part.valid.data()}});
    }
    ASSERT_TRUE(raised == solve_in_memory(grid, task)) << "seed " << seed;
  }
}

TEST(Tiles, RefuseWhatDoesNotFitTogether) {
  const std::array<int, 2> heights{1, 2};
  const Task task{{1, 6}, Outlets::edge};
  const auto tile_at = [&](std::uint64_t column) {
    return Tile{{0, column}, {heights.data(), {1, 2}}};
  };
  const std::vector all{summarize(task, tile_at(0)), summarize(task, tile_at(2)),
                        summarize(task, tile_at(4))};
  EXPECT_THROW(summarize(task, tile_at(5)), InputError);
  EXPECT_THROW(summarize({{1, 6}, Outlets::outer_nodata}, tile_at(0)), InputError);
  EXPECT_THROW(join({}), InputError);
  EXPECT_THROW(join(std::array{all[0], all[2]}), InputError);
  EXPECT_THROW(join(std::array{all[0], all[0], all[2]}), InputError);
  EXPECT_THROW(join(std::array{all[0], summarize({{1, 6}, Sources{}}, tile_at(2))}), InputError);
  EXPECT_THROW(spread(std::array{all[0], all[1]}), InputError);
  std::array<int, 2> levels{};
  EXPECT_THROW(finish(task, tile_at(0), spread(all)[1], {levels.data()}), InputError);
  for (std::size_t i = 0; i < all[1].bytes.size(); ++i) {
    Summary damaged = all[1];
    damaged.bytes[i] ^= std::byte{1};
    EXPECT_THROW(join({&damaged, 1}), InputError);
    damaged.bytes.resize(i);
    EXPECT_THROW(join({&damaged, 1}), InputError);
  }
}

}  // namespace
}  // namespace quintet::terrain
