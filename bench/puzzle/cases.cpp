#include "cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>

#include "check/puzzle/generators.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

check::TileBoard plain(const puzzle::Board& board) {
  return {board.rows(), board.columns(), board.tiles()};
}

}  // namespace

bool has_published_cases(std::string_view what) {
  if (std::getenv("QUINTET_TEST_DATA") != nullptr) return true;
  fmt::print(stderr, "Left out: {}, since QUINTET_TEST_DATA is not set.\n", what);
  return false;
}

Cases published_cases(std::string_view name, const std::vector<int>& numbers) {
  const std::string path = fmt::format("{}/puzzles/{}.txt", std::getenv("QUINTET_TEST_DATA"), name);
  const auto goal = name.starts_with("korf") ? puzzle::Goal::first : puzzle::Goal::last;
  Cases cases;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream fields(line);
    int number = 0;
    int length = 0;
    if (!(fields >> number >> length)) continue;
    if (!numbers.empty() && std::ranges::count(numbers, number) == 0) continue;
    const std::vector<int> tiles(std::istream_iterator<int>(fields), {});
    const int side = static_cast<int>(std::lround(std::sqrt(tiles.size())));
    cases.instances.push_back({{side, side, tiles}, make_goal(side, side, goal)});
    cases.lengths.push_back(length);
  }
  require(!cases.instances.empty(), path + " holds boards");
  return cases;
}

Cases deepcubea_cases(int side, std::size_t count) {
  const Cases all = published_cases("deepcubea");
  Cases cases;
  for (std::size_t i = 0; i < all.instances.size() && cases.instances.size() < count; ++i) {
    if (all.instances[i].board.rows() != side) continue;
    cases.instances.push_back(all.instances[i]);
    cases.lengths.push_back(all.lengths[i]);
  }
  return cases;
}

Cases random_cases(int rows, int columns, int count) {
  check::Random random(1);
  const puzzle::Board goal = puzzle::make_goal(rows, columns);
  Cases cases;
  for (int made = 0; made < count; ++made) {
    cases.instances.push_back({{rows, columns, solvable_board(plain(goal), random).tiles}, goal});
  }
  return cases;
}

void require_replay(const puzzle::Instance& instance, const puzzle::Solution& solution) {
  require(replay(plain(instance.board), solution.moves) == plain(instance.goal),
          "the solution replays to the goal");
}

void require_right(const Cases& cases, std::size_t index, const puzzle::Solution& solution) {
  require_replay(cases.instances[index], solution);
  require(solution.optimal, "the solution is proven shortest");
  require(cases.lengths.empty() || cases.lengths[index] == solution.length(),
          "the length is the published one");
}

}  // namespace quintet::bench
