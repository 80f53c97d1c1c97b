#include "puzzle/engine/tables/tiers.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "puzzle/engine/tables/pattern_index.hpp"

namespace quintet::puzzle {
namespace {

constexpr int kViews = 2;
constexpr double kLargestTable = 600e6;

/// Compact groups, for the shapes where they search up to ten times fewer nodes than a plain cut.
/// The cell '*' joins the group that loses a cell to the blank. A square draws only its first view.
struct DrawnPartition {
  Shape shape;
  int parts;
  std::array<std::string_view, kViews> views;
};

constexpr std::array kDrawnPartitions = {
    DrawnPartition{{5, 3}, 3, {"aaa/bbb/bbb/ccc/ccc", "aaa/aaa/bbb/ccc/ccc"}},
    DrawnPartition{{5, 3}, 2, {"aaa/aaa/aab/bbb/bbb", "aaa/aaa/baa/bbb/bbb"}},
    DrawnPartition{{4, 4}, 3, {"aabb/aabb/ccbb/cccc"}},
    DrawnPartition{{5, 4}, 4, {"aabb/aabb/aabb/ccdd/ccdd", "aabb/aabb/ccdd/ccdd/ccdd"}},
    DrawnPartition{{5, 4}, 3, {"aaaa/*aaa/bbcc/bbcc/bbcc", "aabb/aabb/aabb/accc/cccc"}},
    DrawnPartition{{6, 4}, 4, {"aabb/aabb/aabb/ccdd/ccdd/ccdd", "aaab/aaab/ccbb/ccbb/cddd/cddd"}},
    DrawnPartition{{5, 5}, 5, {"aaabb/aa*bb/ccddb/ccdde/ceeee"}},
    DrawnPartition{{5, 5}, 4, {"aaabb/aaabb/cc*bb/ccddd/ccddd"}},  // Korf and Felner's (2002).
};

std::vector<CellSet> drawn_groups(const DrawnPartition& drawing, int blank_home, int view) {
  const Symmetry symmetry{.source = drawing.shape, .transpose = drawing.views[view].empty()};
  const std::string_view letters = drawing.views[symmetry.transpose ? 0 : view];
  const auto letter_at = [&](int cell) {
    return letters[symmetry(cell) + symmetry(cell) / drawing.shape.columns];
  };
  std::vector<CellSet> groups(drawing.parts);
  for (int cell = 0; cell < drawing.shape.cells(); ++cell) {
    if (cell == blank_home) continue;
    groups[letter_at(letter_at(cell) == '*' ? blank_home : cell) - 'a'] |= only(cell);
  }
  return groups;
}

/// Cuts a path that snakes along the rows, or along the columns, into nearly equal pieces.
std::vector<CellSet> cut_groups(Shape shape, int blank_home, int parts, bool by_columns) {
  const int line_length = by_columns ? shape.rows : shape.columns;
  std::vector<CellSet> groups(parts);
  int taken = 0;
  for (int step = 0; step < shape.cells(); ++step) {
    const int line = step / line_length;
    const int along = line % 2 == 0 ? step % line_length : line_length - 1 - step % line_length;
    const int cell = by_columns ? along * shape.columns + line : line * shape.columns + along;
    if (cell != blank_home) groups[(++taken * parts - 1) / (shape.cells() - 1)] |= only(cell);
  }
  return groups;
}

std::vector<CellSet> groups_of(Shape shape, int blank_home, int parts, int view) {
  for (const DrawnPartition& drawing : kDrawnPartitions) {
    if (drawing.shape == shape && drawing.parts == parts) {
      return drawn_groups(drawing, blank_home, view);
    }
  }
  return cut_groups(shape, blank_home, parts, view == 1);
}

}  // namespace

Part standard_part(Shape shape, CellSet homes, int blank_home) {
  std::vector<Part> parts;
  for (const Symmetry& symmetry : upright_symmetries(shape)) {
    CellSet image = 0;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      if ((homes & only(cell)) != 0) image |= only(symmetry(cell));
    }
    const CellSet region = RegionFinder(shape).region_of(symmetry(blank_home), image);
    parts.push_back({homes, symmetry, {shape, image, region}});
  }
  return std::ranges::min(parts, {}, &Part::pattern);
}

std::vector<Pattern> Tier::patterns() const {
  std::vector<Pattern> distinct;
  for (const View& view : views) {
    for (const Part& part : view) {
      if (std::ranges::count(distinct, part.pattern) == 0) distinct.push_back(part.pattern);
    }
  }
  return distinct;
}

std::vector<Tier> tiers_for(Shape shape, int blank_home) {
  std::vector<Tier> tiers;
  if (shape.columns == 1 || shape.cells() > kMaxTableCells) return tiers;
  const int tiles = shape.cells() - 1;
  // Tables of five tiles are built in a moment, so smaller ones would save nothing.
  const int most_parts = tiles <= kMaxPatternTiles ? 1 : (tiles + 4) / 5;
  for (int parts = most_parts; parts * kMaxPatternTiles >= tiles; --parts) {
    Tier tier{.views = std::vector<View>(kViews)};
    for (int view = 0; view < kViews; ++view) {
      for (const CellSet homes : groups_of(shape, blank_home, parts, view)) {
        tier.views[view].push_back(standard_part(shape, homes, blank_home));
      }
    }
    double largest = 0;
    for (const Pattern& pattern : tier.patterns()) {
      largest = std::max(largest, estimated_bytes(pattern));
    }
    if (largest > kLargestTable) break;
    tier.filter_depth = largest > 10e6 ? 10 : 8;
    tiers.push_back(std::move(tier));
  }
  // The longest searches repay a filter that takes longer to make than the tables take to load.
  if (shape.cells() >= 20) tiers.emplace_back(Tier(tiers.back())).filter_depth = 12;
  return tiers;
}

double estimated_bytes(const Pattern& pattern) {
  const auto [rows, columns] = pattern.shape;
  const int cells = pattern.shape.cells();
  const int tiles = pattern.tiles();
  const auto leaving_free = [&](int free) {
    return static_cast<double>(choose(cells - free, tiles));
  };
  // Euler: regions = free cells - free pairs + free 2x2 blocks, and a few more around islands.
  const double regions = cells * leaving_free(1) - (2 * cells - rows - columns) * leaving_free(2) +
                         (rows - 1) * (columns - 1) * leaving_free(4) +
                         (rows - 2) * (columns - 2) * (leaving_free(8) - leaving_free(9));
  double words = std::max(regions, leaving_free(0));
  for (int tile = kWordTiles + 1; tile <= tiles; ++tile) words *= tile;
  return words * sizeof(Word);
}

}  // namespace quintet::puzzle
