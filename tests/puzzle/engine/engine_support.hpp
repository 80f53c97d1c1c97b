#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "check/puzzle/generators.hpp"
#include "check/puzzle/reference.hpp"
#include "puzzle/engine/optimal/round.hpp"
#include "puzzle/engine/optimal/table_set.hpp"
#include "puzzle/engine/tables/table_store.hpp"
#include "quintet/puzzle.hpp"
#include "support/files.hpp"

namespace quintet::puzzle::engine_test {

inline const Options kInMemory{.cache_folder = {}};

inline Board engine_form(const check::TileBoard& board) {
  return {board.rows, board.columns, board.tiles};
}

inline check::TileBoard plain_form(const Board& board) {
  return {board.rows(), board.columns(), board.tiles()};
}

inline Instance random_instance(const Board& goal, check::Random& random) {
  return {engine_form(solvable_board(plain_form(goal), random)), goal};
}

inline Instance scrambled_instance(const Board& goal, int moves, check::Random& random) {
  return {engine_form(scrambled_board(plain_form(goal), moves, random)), goal};
}

/// Whether the moves lead to the goal, and the tiles are the ones that they move.
inline bool replays(const Instance& instance, const Solution& solution) {
  check::TileBoard board = plain_form(instance.board);
  if (solution.tiles.size() != solution.moves.size()) return false;
  int blank = board.blank();
  for (std::size_t step = 0; step < solution.moves.size(); ++step) {
    const int cell = moving_cell(board, blank, solution.moves[step]);
    if (cell < 0 || board.tiles[cell] != solution.tiles[step]) return false;
    std::swap(board.tiles[cell], board.tiles[blank]);
    blank = cell;
  }
  return board == plain_form(instance.goal);
}

inline testing::AssertionResult is_shortest(const Instance& instance, const Solution& solution,
                                            int length) {
  if (solution.optimal && solution.length() == length &&
      (length < 0 || (solution.lower_bound == length && replays(instance, solution)))) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << testing::PrintToString(instance.board.tiles()) << " needs " << length << " moves, not "
         << solution.length() << ": " << solution.moves;
}

inline std::vector<Solution> solve_all(Solver& solver, const std::vector<Instance>& instances,
                                       const Control& control = {}) {
  std::vector<Solution> solutions;
  const auto keep = [&](std::size_t index, Solution solution) {
    EXPECT_EQ(index, solutions.size());
    solutions.push_back(std::move(solution));
  };
  solver.solve_batch(instances, keep, control);
  return solutions;
}

inline std::unique_ptr<TableSet> tables_of(const Tier& tier) {
  TableStore store(kInMemory, TableStore::IfUnwritable::fail);
  return std::make_unique<TableSet>(tier,
                                    [&](const Pattern& pattern) { return store.get(pattern, {}); });
}

struct Deepened {
  Path path;
  std::uint64_t nodes = 0;
};

/// Iterative deepening with one given search. With more than one thread it splits the work finely.
inline Deepened deepen(Search& search, unsigned threads = 1) {
  std::uint64_t nodes = 0;
  for (int length = search.estimate();; length += 2) {
    Round round(search, length, {}, 500'000);
    const auto path = round.run(threads, [] { return false; });
    nodes += round.nodes();
    if (path) return {*path, nodes};
  }
}

/// The numbers after the first field on each line of a published file that is no comment, by that
/// field.
inline std::vector<std::pair<std::string, std::vector<int>>> published(const std::string& name) {
  std::vector<std::pair<std::string, std::vector<int>>> lines;
  std::ifstream file(test::data_folder() / "puzzles" / name);
  for (std::string line; std::getline(file, line);) {
    std::istringstream fields(line);
    std::string first;
    if (fields >> first && first[0] != '#') {
      lines.emplace_back(first, std::vector<int>(std::istream_iterator<int>(fields), {}));
    }
  }
  return lines;
}

/// Board 2 of Korf's (1985): 55 moves from the goal with the blank first.
inline Instance ordinary_fifteen() {
  return {{4, 4, {13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6}},
          make_goal(4, 4, Goal::first)};
}

}  // namespace quintet::puzzle::engine_test
