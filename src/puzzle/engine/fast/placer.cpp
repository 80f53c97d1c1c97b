#include "puzzle/engine/fast/placer.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace quintet::puzzle::fast {

namespace {

/// For each way, whether it takes `from` nearer to `to`.
std::array<bool, 4> nearer_ways(Cell from, Cell to) {
  return {row_of(to) < row_of(from), column_of(to) < column_of(from),
          column_of(from) < column_of(to), row_of(from) < row_of(to)};
}

}  // namespace

void Placer::walk_to(Cell target) {
  if (!find_direct_walk(target)) find_any_walk(target);
  for (const Move move : path_) grid_.play(move);
}

// Most walks meet no obstacle, and need none of a search's bookkeeping.
bool Placer::find_direct_walk(Cell target) {
  path_.clear();
  for (Cell cell = grid_.blank(); cell != target; cell += kSteps[path_.back()]) {
    const std::array<bool, 4> nearer = nearer_ways(cell, target);
    int move = kBlankDown;
    while (move >= 0 && (!nearer[move] || grid_.is_locked(cell + kSteps[move]))) --move;
    if (move < 0) return false;
    path_.push_back(static_cast<Move>(move));
  }
  return true;
}

// Hadlock's search: depth first while steps lead towards the target.
void Placer::find_any_walk(Cell target) {
  ++walk_;
  direct_.assign(1, {grid_.blank(), 0});
  detours_.clear();
  while (marks_[target].walk != walk_) {
    if (direct_.empty()) direct_.swap(detours_);
    if (direct_.empty()) throw std::logic_error("the blank is walled in");
    const Lead lead = direct_.back();
    direct_.pop_back();
    if (marks_[lead.cell].walk == walk_) continue;
    marks_[lead.cell] = {walk_, lead.move};
    const std::array<bool, 4> nearer = nearer_ways(lead.cell, target);
    for (Move move = 0; move < 4; ++move) {
      const Cell next = lead.cell + kSteps[move];
      if (!grid_.is_locked(next)) (nearer[move] ? direct_ : detours_).push_back({next, move});
    }
  }
  path_.clear();
  for (Cell cell = target; cell != grid_.blank(); cell -= kSteps[path_.back()]) {
    path_.push_back(marks_[cell].move);
  }
  std::ranges::reverse(path_);
}

// Takes the blank from behind a tile to the cell ahead of it, if one side is clear.
bool Placer::overtake(Move forward) {
  const int step = kSteps[forward];
  for (const Move side : {kBlankDown, kBlankRight, kBlankLeft, kBlankUp}) {
    const Cell beside = grid_.blank() + kSteps[side];
    if (side == forward || side == undoing(forward) || grid_.is_locked(beside) ||
        grid_.is_locked(beside + step) || grid_.is_locked(beside + 2 * step)) {
      continue;
    }
    for (const Move move : {side, forward, forward, undoing(side)}) grid_.play(move);
    return true;
  }
  return false;
}

// Of the two steps towards `target`, takes the one that the blank reaches sooner. That makes a
// staircase, which costs 3 moves a step where a straight line costs 5.
void Placer::step_tile(Cell tile, const Line& line, Cell target) {
  const Cell from = grid_.cell_of(tile);
  int best = 0;
  int best_walk = 0;
  for (const int step : {line.along, -line.along, -line.inward}) {
    const Cell to = from + step;
    if (grid_.is_locked(to) || steps_between(to, target) > steps_between(from, target)) continue;
    const int walk = steps_between(grid_.blank(), to) + (grid_.blank() == from - step ? 2 : 0);
    if (best == 0 || walk < best_walk) {
      best = step;
      best_walk = walk;
    }
  }
  if (grid_.blank() != from - best || !overtake(move_towards(from, from + best))) {
    grid_.set_locked(from, true);
    walk_to(from + best);
    grid_.set_locked(from, false);
  }
  grid_.play(move_towards(grid_.blank(), from));
}

// Breadth-first search over the cells of the blank and of up to three tiles within `window`.
void Placer::arrange(std::span<const Cell> window, std::span<const Cell> tiles) {
  struct State {
    std::array<Cell, 4> cells;  // The blank's, then the tiles'.
    std::size_t parent;
    Move move;
  };
  std::vector<State> states{{{grid_.blank()}, 0, 0}};
  for (std::size_t i = 0; i < tiles.size(); ++i) states[0].cells[i + 1] = grid_.cell_of(tiles[i]);

  std::size_t at = 0;
  for (; !std::equal(tiles.begin(), tiles.end(), states.at(at).cells.begin() + 1); ++at) {
    for (Move move = 0; move < 4; ++move) {
      std::array<Cell, 4> cells = states[at].cells;
      const Cell blank = cells[0];
      const Cell next = blank + kSteps[move];
      if (std::ranges::find(window, next) == window.end()) continue;
      std::ranges::replace(cells, next, blank);
      cells[0] = next;
      if (std::ranges::find(states, cells, &State::cells) == states.end()) {
        states.push_back({cells, at, move});
      }
    }
  }
  path_.clear();
  for (; at != 0; at = states[at].parent) path_.push_back(states[at].move);
  std::for_each(path_.rbegin(), path_.rend(), [&](Move move) { grid_.play(move); });
}

void Placer::place(const Line& line, int index) {
  const Cell tile = line.at(index);
  while (grid_.is_misplaced(tile)) step_tile(tile, line, tile);
  const Cell last = line.at(line.length - 1);
  if (index != line.length - 2 || !grid_.is_misplaced(last)) return;

  const std::array window{tile,
                          last,
                          line.at(index, 1),
                          line.at(index + 1, 1),
                          line.at(index, 2),
                          line.at(index + 1, 2)};
  const auto inside = [&](Cell cell) { return std::ranges::find(window, cell) != window.end(); };
  grid_.set_locked(tile, true);
  while (!inside(grid_.cell_of(last))) step_tile(last, line, last);
  const Cell waiting = grid_.cell_of(last);
  if (!inside(grid_.blank())) {
    grid_.set_locked(waiting, true);
    walk_to(waiting == window[4] ? window[5] : window[4]);
    grid_.set_locked(waiting, false);
  }
  grid_.set_locked(tile, false);
  arrange(window, std::array{tile, last});
}

void Placer::finish() {
  std::vector<Cell> window;
  grid_.open().for_each([&](Cell cell) { window.push_back(cell); });
  std::vector<Cell> tiles = window;
  std::erase(tiles, grid_.blank_home());
  arrange(window, tiles);
}

}  // namespace quintet::puzzle::fast
