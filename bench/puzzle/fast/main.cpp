#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "check/puzzle/generators.hpp"
#include "puzzle/cases.hpp"
#include "puzzle/engine/fast/solver.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

using check::TileBoard;

puzzle::Board engine_board(const TileBoard& board) {
  return {board.rows, board.columns, board.tiles};
}

/// Seeded boards of one shape: random ones, or the goal after `scramble` moves.
struct Sample {
  int rows;
  int columns;
  int count;
  int scramble = 0;

  [[nodiscard]] std::string name() const {
    return fmt::format("{}×{}{}", rows, columns,
                       scramble == 0 ? "" : fmt::format(" after {} random moves", scramble));
  }
};

struct Means {
  double moves = 0;
  double manhattan = 0;
  double seconds = 0;
};

template <class Solve>
Means measure(const Sample& sample, Solve solve) {
  check::Random random(1);
  const TileBoard goal = check::ordered_board(sample.rows, sample.columns);
  Means means;
  for (int i = 0; i < sample.count; ++i) {
    const TileBoard board = sample.scramble == 0
                                ? check::solvable_board(goal, random)
                                : check::scrambled_board(goal, sample.scramble, random);
    const puzzle::Solution solution = solve(engine_board(board), engine_board(goal));
    require(check::replay(board, solution.moves) == goal, "the moves replay to the goal");
    means.moves += static_cast<double>(solution.length()) / sample.count;
    means.manhattan += static_cast<double>(check::manhattan_distance(board, goal)) / sample.count;
    means.seconds += solution.seconds / sample.count;
  }
  return means;
}

puzzle::Solution with_search(const puzzle::Board& board, const puzzle::Board& goal) {
  return solve_fast(board, goal, {.threads = 1});
}

puzzle::Solution tile_by_tile(const puzzle::Board& board, const puzzle::Board& goal) {
  return solve_fast_within(board, goal, 0);
}

void against_manhattan(const std::vector<Sample>& samples) {
  const Table table(
      "`--fast` on random boards, one thread",
      {"Board", "Boards", "Moves", "Over Manhattan", "Time", "Tile by tile, over Manhattan"});
  for (const Sample& sample : samples) {
    const Means fast = measure(sample, with_search);
    const Means plain = measure(sample, tile_by_tile);
    table.row({sample.name(), std::to_string(sample.count), fmt::format("{:.0f}", fast.moves),
               ratio_text(fast.moves / fast.manhattan), duration_text(fast.seconds),
               ratio_text(plain.moves / plain.manhattan)});
  }
}

void against_the_minimum() {
  const Table table("`--fast` against the proven minimum, one thread",
                    {"Board", "Boards", "Moves", "Minimum", "Time"});
  puzzle::Solver solver({.cache_folder = {}});
  for (const Sample& sample : {Sample{3, 3, 100}, {4, 4, 20}, {10, 10, 20, 40}}) {
    const Means fast = measure(sample, with_search);
    const Means best = measure(
        sample, [&](const auto& board, const auto& goal) { return solver.solve(board, goal); });
    table.row({sample.name(), std::to_string(sample.count), fmt::format("{:.1f}", fast.moves),
               fmt::format("{:.1f}", best.moves), duration_text(fast.seconds)});
  }
}

void random_boards() { against_manhattan({{5, 5, 5}, {10, 10, 5}, {100, 100, 1}}); }

void longest_sides() { against_manhattan({{2, 200, 1}, {200, 200, 1}}); }

void reversed_boards() {
  const Table table("`--fast` on boards in reverse order, one thread",
                    {"Board", "Moves", "Over Manhattan", "Time"});
  for (const Sample& sample : {Sample{2, 200, 1}, {3, 200, 1}, {4, 70, 1}, {30, 30, 1}}) {
    const TileBoard goal = check::ordered_board(sample.rows, sample.columns);
    TileBoard board = goal;
    std::ranges::reverse(board.tiles);
    if (!check::can_reach(board, goal)) std::swap(board.tiles[1], board.tiles[2]);
    const puzzle::Instance instance{engine_board(board), engine_board(goal)};
    const puzzle::Solution solution = with_search(instance.board, instance.goal);
    require_replay(instance, solution);
    const auto manhattan = static_cast<double>(check::manhattan_distance(board, goal));
    table.row({sample.name(), std::to_string(solution.length()),
               fmt::format("{:.2f}×", static_cast<double>(solution.length()) / manhattan),
               duration_text(solution.seconds)});
  }
}

struct Effort {
  int side;
  std::size_t boards;
  std::optional<double> seconds{};
};

void against_deepcubea(const std::vector<Effort>& efforts) {
  if (!has_published_cases("DeepCubeA's boards")) return;
  const Table table(
      "`--fast` on DeepCubeA's boards, one thread; published: the minimum on 5×5, else DeepCubeA's",
      {"Board", "Boards", "`--effort`", "Moves", "Published", "Difference", "Time"});
  for (const auto& [side, boards, effort] : efforts) {
    const Cases cases = deepcubea_cases(side, boards);
    const auto count = static_cast<double>(cases.instances.size());
    double moves = 0;
    double published = 0;
    double seconds = 0;
    for (std::size_t i = 0; i < cases.instances.size(); ++i) {
      const auto& [board, goal] = cases.instances[i];
      const puzzle::Solution solution = solve_fast_on(board, goal, {effort}, {.threads = 1});
      require_replay(cases.instances[i], solution);
      moves += static_cast<double>(solution.length()) / count;
      published += cases.lengths[i] / count;
      seconds += solution.seconds / count;
    }
    table.row({fmt::format("{0}×{0}", side), fmt::to_string(count),
               effort ? fmt::to_string(*effort) : "", fmt::format("{:.2f}", moves),
               fmt::format("{:.2f}", published),
               fmt::format("{:+.2f}%", 100 * (moves / published - 1)), duration_text(seconds)});
  }
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  using namespace quintet::bench;
  return run_sections(argc, argv,
                      {{"random", random_boards},
                       {"minimum", against_the_minimum},
                       {"reversed", reversed_boards},
                       {"published", [] { against_deepcubea({{5, 20}, {6, 20}, {7, 20}}); }},
                       {"longest", longest_sides, true},
                       {"effort-5x5", [] { against_deepcubea({{5, 100, 2}}); }, true},
                       {"effort-6x6", [] { against_deepcubea({{6, 100, 20}}); }, true},
                       {"effort-7x7", [] { against_deepcubea({{7, 20, 60}}); }, true}});
}
