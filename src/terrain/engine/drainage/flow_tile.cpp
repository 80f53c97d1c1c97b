#include "terrain/engine/drainage/flow_tile.hpp"

#include <algorithm>
#include <bit>

namespace quintet::terrain {

FlowTile::FlowTile(const Tiling& tiling, Neighbors neighbors)
    : neighbors_(neighbors),
      states_(tiling.array_size()),
      steps_to_exit_(states_.size()),
      pull_(states_.size()),
      queue_(states_.size()) {}

void FlowTile::close_halo(Shape shape) {
  std::fill_n(states_.begin(), kHaloStride, kHaloCell);
  std::fill_n(&states_[offset_at(shape.rows, 0) - 1], kHaloStride, kHaloCell);
  for (std::uint64_t row = 0; row < shape.rows; ++row) {
    states_[offset_at(row, 0) - 1] = states_[offset_at(row, shape.columns)] = kHaloCell;
  }
}

/// One step of a breadth-first search. Gives `mark` to the undrained neighbours of `cell` that have
/// none yet, appends them to the queue, and returns its new end.
template <class Mark>
Offset* FlowTile::spread(Offset cell, Mark* marks, Mark mark, Offset* end) const {
  unsigned unmarked = 0;
  for_each_step(neighbors_, [&](Step step) {
    const Offset near = cell + kStepOffsets[step];
    unmarked |= static_cast<unsigned>((marks[near] | (states_[near] ^ kUndrained)) == 0) << step;
  });
  for (; unmarked != 0; unmarked &= unmarked - 1) {
    *end = cell + kStepOffsets[std::countr_zero(unmarked)];
    marks[*end++] = mark;
  }
  return end;
}

void FlowTile::measure_banks(std::span<const Offset> undrained, std::span<const LevelExit> exits) {
  std::ranges::fill(steps_to_exit_, 0);
  std::ranges::fill(pull_, 0);
  for (const LevelExit& exit : exits) steps_to_exit_[exit.cell] = 1;
  const std::uint8_t* states = states_.data();
  std::uint32_t* pull = pull_.data();
  Offset* end = queue_.data();
  for (const Offset cell : undrained) {
    if (is_amid_undrained(cell)) continue;
    bool is_bank = false;
    for_each_step(neighbors_, [&](Step step) {
      const Offset near = cell + kStepOffsets[step];
      is_bank |= (states[near] != kUndrained) & (states[near] != kHaloCell);
    });
    is_bank &= steps_to_exit_[cell] == 0;
    pull[cell] = is_bank ? kBankStep : 0;
    *end = cell;
    end += is_bank;
  }
  for (const Offset* next = queue_.data(); next != end; ++next) {
    const Offset cell = *next;
    const std::uint32_t farther = pull[cell] + kBankStep;
    end = spread(cell, pull, farther, end);
  }
}

void FlowTile::route(std::span<const LevelExit> exits) {
  std::uint8_t* states = states_.data();
  std::uint16_t* distances = steps_to_exit_.data();
  std::uint32_t* pull = pull_.data();
  Offset* end = queue_.data();
  for (const LevelExit& exit : exits) {
    states[exit.cell] = kOnFlat + exit.step;
    distances[exit.cell] = 1;
    *end++ = exit.cell;
  }
  for (const Offset* next = queue_.data(); next != end; ++next) {
    const Offset cell = *next;
    const unsigned farther = distances[cell] + 1;
    end = spread(cell, distances, static_cast<std::uint16_t>(farther), end);
  }
  // The farthest cells choose first, so that nearer ones have their pull before they pass it on.
  while (end != queue_.data() + exits.size()) {
    const Offset cell = *--end;
    const unsigned nearer = distances[cell] - 1;
    std::uint32_t best = 0;
    for_each_step(neighbors_, [&](Step step) {
      const Offset next = cell + kStepOffsets[step];
      const std::uint32_t score = (pull[next] + 1) * kStepCount + (kStepCount - 1 - step);
      best = std::max(best, score & -std::uint32_t{distances[next] == nearer});
    });
    states[cell] = static_cast<std::uint8_t>(kOnFlat + kStepCount - 1 - best % kStepCount);
    pull[receiver_of(cell)] += pull[cell] % kBankStep + 1;
  }
}

void FlowTile::carve(Offset cell, Step step, std::vector<LevelExit>& exits) {
  while (states_[cell] != kHaloCell) {
    if (states_[cell] == kUndrained) return exits.push_back({cell, step});
    const Step downhill = states_[cell] % kStepCount;
    states_[cell] = kOnFlat + step;
    cell += kStepOffsets[downhill];
    step = reverse_of(downhill);
  }
}

}  // namespace quintet::terrain
