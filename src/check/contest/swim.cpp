#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "check/contest/lines.hpp"
#include "check/contest/problem.hpp"
#include "check/terrain/reference.hpp"

namespace quintet::check {
namespace {

constexpr int kLargestSide = 50;

/// Cells of a square grid, each as row * side + column.
using CellList = std::vector<int>;

int side_of(const std::vector<int>& heights) {
  return static_cast<int>(std::lround(std::sqrt(heights.size())));
}

CellList all_cells(int side) {
  CellList cells(side * side);
  std::iota(cells.begin(), cells.end(), 0);
  return cells;
}

/// The grid whose cells rise in the order of `rising`, which holds each cell once.
Case grid_rising_along(const CellList& rising) {
  std::vector<int> heights(rising.size());
  for (int height = 0; const int cell : rising) heights[cell] = height++;
  return grid_line(heights, side_of(heights));
}

/// A random grid in which the distinct cells `low` are the lowest.
Case grid_low_at(Random& random, int side, CellList low) {
  CellList high = all_cells(side);
  for (const int cell : low) high[cell] = -1;
  std::erase(high, -1);
  random.shuffle(low);
  random.shuffle(high);
  low.insert(low.end(), high.begin(), high.end());
  return grid_rising_along(low);
}

/// A corridor between the two corners that turns at random and never touches itself.
CellList winding_corridor(Random& random, int side) {
  const int last = (side - 1) / 2 * 2;  // It turns only where row and column are even.
  std::vector<bool> entered(side * side);
  entered[0] = true;
  CellList corridor{0};
  while (corridor.back() != last * side + last) {
    const int cell = corridor.back();
    CellList steps;
    if (cell % side > 0) steps.push_back(-1);
    if (cell % side < last) steps.push_back(1);
    if (cell / side > 0) steps.push_back(-side);
    if (cell / side < last) steps.push_back(side);
    std::erase_if(steps, [&](int step) { return entered[cell + 2 * step]; });
    if (steps.empty()) {
      corridor.erase(corridor.end() - 2, corridor.end());
      continue;
    }
    const int step = steps[random.below(steps.size())];
    entered[cell + 2 * step] = true;
    corridor.insert(corridor.end(), {cell + step, cell + 2 * step});
  }
  if (last != side - 1) corridor.insert(corridor.end(), {corridor.back() + 1, side * side - 1});
  return corridor;
}

/// `each` grids of every side from `first` to `last`, low at the cells that `low_cells` picks.
Cases grids_low_at(Random& random, int first, int last, int each,
                   CellList (*low_cells)(Random&, int side)) {
  Cases cases;
  for (int side = first; side <= last; ++side) {
    for (int i = 0; i < each; ++i) {
      cases.push_back(grid_low_at(random, side, low_cells(random, side)));
    }
  }
  return cases;
}

CellList both_ends(Random& /*random*/, int side) { return {0, side * side - 1}; }

CellList four_corners(Random& /*random*/, int side) {
  return {0, side - 1, side * (side - 1), side * side - 1};
}

CellList diagonal_cells(Random& /*random*/, int side) {
  CellList cells = all_cells(side);
  std::erase_if(cells, [&](int cell) { return cell % (side + 1) != 0; });
  return cells;
}

CellList all_but_one_end(Random& random, int side) {
  CellList cells = all_cells(side);
  std::erase(cells, random.chance(0.5) ? 0 : side * side - 1);
  return cells;
}

Cases swim_examples(Random& /*random*/) {
  return {"[[0,2],[1,3]]",
          "[[0,1,2,3,4],[24,23,22,21,5],[12,13,14,15,16],[11,17,18,19,20],[10,9,8,7,6]]"};
}

Cases small_grids(Random& /*random*/) {
  Cases cases{"[[0]]"};
  std::array heights{0, 1, 2, 3};
  do {
    cases.push_back(grid_line(heights, 2));
  } while (std::ranges::next_permutation(heights).found);
  return cases;
}

Cases largest_grids(Random& random) {
  CellList cells = all_cells(kLargestSide);
  Cases cases{grid_rising_along(cells)};
  std::ranges::reverse(cells);
  cases.push_back(grid_rising_along(cells));
  for (const auto low_cells : {both_ends, winding_corridor, all_but_one_end}) {
    const Cases more = grids_low_at(random, kLargestSide - 1, kLargestSide, 2, low_cells);
    cases.insert(cases.end(), more.begin(), more.end());
  }
  return cases;
}

int swim_answer(const Case& line) {
  const std::vector<int> heights = numbers_in(line);
  const auto side = static_cast<std::size_t>(side_of(heights));
  const Terrain<float> terrain{side, side, {heights.begin(), heights.end()}};
  return static_cast<int>(swim_level(terrain, 0, heights.size() - 1, 4).value());
}

/// The grid without `count` rows from `row` and as many columns from `column`, ranked anew.
Case grid_without(const std::vector<int>& heights, int row, int column, int count) {
  const int side = side_of(heights);
  const auto is_cut = [&](int index, int first) { return index >= first && index < first + count; };
  CellList rising(heights.size(), -1);
  for (int cell = 0, kept = 0; cell < side * side; ++cell) {
    if (!is_cut(cell / side, row) && !is_cut(cell % side, column)) rising[heights[cell]] = kept++;
  }
  std::erase(rising, -1);
  return grid_rising_along(rising);
}

Cases smaller_grids(const Case& line) {
  constexpr int kFinestSide = 12;  // A larger grid is cut in fewer places.
  const std::vector<int> heights = numbers_in(line);
  const int side = side_of(heights);
  Cases cases;
  for (int count = side / 2; count > 0; count /= 2) {
    const int room = side - count;
    const int cuts = std::min(room, side <= kFinestSide ? kFinestSide : 2);
    for (int row = 0; row <= cuts; ++row) {
      for (int column = 0; column <= cuts; ++column) {
        cases.push_back(grid_without(heights, row * room / cuts, column * room / cuts, count));
      }
    }
  }
  return cases;
}

}  // namespace

Problem swim_problem() {
  return {
      .name = "swim",
      .method = "swimInWater",
      .returns = "a whole number",
      .suites = {{kExamples, swim_examples},
                 {kSmallCases, small_grids},
                 {"moves-only-right-and-down",
                  [](Random& random) { return grids_low_at(random, 5, 9, 16, winding_corridor); }},
                 {"forgets-an-end",
                  [](Random& random) { return grids_low_at(random, 3, 6, 6, all_but_one_end); }},
                 {"moves-diagonally",
                  [](Random& random) { return grids_low_at(random, 3, 6, 4, diagonal_cells); }},
                 {"wraps-around-an-edge",
                  [](Random& random) { return grids_low_at(random, 3, 6, 6, four_corners); }},
                 {"keeps-the-first-route-found",
                  [](Random& random) { return grids_low_at(random, 3, 8, 60, both_ends); }},
                 {"tries-every-route",
                  [](Random& random) { return grids_low_at(random, 12, 20, 2, both_ends); }},
                 {kLargestCases, largest_grids}},
      .expected = [](const Case& line) { return std::to_string(swim_answer(line)); },
      .fault =
          [](const Case& line, std::string_view answer) {
            return fault_unless_number(answer, swim_answer(line));
          },
      .smaller = smaller_grids,
      .scale = {"the side of the grid",
                "row and column",
                {2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 25, 32, 40, kLargestSide},
                [](Random& random, int side) {
                  return grid_low_at(random, side, both_ends(random, side));
                }},
  };
}

}  // namespace quintet::check
