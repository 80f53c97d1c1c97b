#include "check/lane/reference.hpp"

#include <algorithm>

namespace quintet::check {

bool can_transform(std::string_view start, std::string_view end) {
  const std::size_t size = start.size();
  for (std::size_t i = 0, j = 0;; ++i, ++j) {
    while (i < size && start[i] == 'X') ++i;
    while (j < size && end[j] == 'X') ++j;
    if (i == size || j == size) return i == j;
    if (start[i] != end[j]) return false;
    if (start[i] == 'L' && i < j) return false;
    if (start[i] == 'R' && i > j) return false;
  }
}

std::vector<std::uint64_t> token_positions(std::string_view lane) {
  std::vector<std::uint64_t> positions;
  for (std::size_t cell = 0; cell < lane.size(); ++cell) {
    if (lane[cell] != 'X') positions.push_back(cell);
  }
  return positions;
}

std::optional<LaneObstacle> first_obstacle(std::string_view start, std::string_view end) {
  const std::vector<std::uint64_t> from = token_positions(start);
  const std::vector<std::uint64_t> to = token_positions(end);
  for (std::size_t k = 0; k < std::max(from.size(), to.size()); ++k) {
    if (k == from.size()) return LaneObstacle{"count", std::nullopt, to[k]};
    if (k == to.size()) return LaneObstacle{"count", from[k], std::nullopt};
    if (start[from[k]] != end[to[k]]) return LaneObstacle{"order", from[k], to[k]};
    if (start[from[k]] == 'L' ? from[k] < to[k] : from[k] > to[k]) {
      return LaneObstacle{"direction", from[k], to[k]};
    }
  }
  return std::nullopt;
}

std::uint64_t rounds_step_by_step(std::string_view start, std::string_view end) {
  const std::vector<std::uint64_t> from = token_positions(start);
  const std::vector<std::uint64_t> to = token_positions(end);
  std::vector<std::uint64_t> vacated_in(start.size(), 0);
  std::uint64_t rounds = 0;
  const auto walk = [&](std::size_t k) {
    std::uint64_t round = 0;
    for (std::uint64_t cell = from[k]; cell != to[k];) {
      const std::uint64_t next = cell < to[k] ? cell + 1 : cell - 1;
      round = 1 + std::max(round, vacated_in[next]);
      vacated_in[cell] = round;
      cell = next;
    }
    rounds = std::max(rounds, round);
  };
  // A token walks after the one ahead of it.
  for (std::size_t k = 0; k < from.size(); ++k) {
    if (from[k] > to[k]) walk(k);
  }
  for (std::size_t k = from.size(); k-- > 0;) {
    if (from[k] < to[k]) walk(k);
  }
  return rounds;
}

}  // namespace quintet::check
