#pragma once

// The eight steps of D8 flow, their codes and lengths, and the checks that all of drainage shares.

#include <array>
#include <cstdint>
#include <span>

#include "quintet/terrain/drain.hpp"

namespace quintet::terrain {

/// 0 to 7 stand for E, N, W, S, NE, NW, SW, SE, which is the order in which ties are settled.
using Step = std::uint8_t;
constexpr Step kStepCount = 8;

constexpr std::array<int, kStepCount> kStepRows{0, -1, 0, 1, -1, -1, 1, 1};
constexpr std::array<int, kStepCount> kStepColumns{1, 0, -1, 0, 1, -1, -1, 1};
constexpr std::array<std::uint8_t, kStepCount> kStepCodes{1, 64, 16, 4, 128, 32, 8, 2};

/// Maps a code to its step, or to `kStepCount` if it is not one of the eight.
constexpr auto kStepOfCode = [] {
  std::array<Step, 256> steps{};
  steps.fill(kStepCount);
  for (Step step = 0; step < kStepCount; ++step) steps[kStepCodes[step]] = step;
  return steps;
}();

constexpr Step reverse_of(Step step) { return step ^ 2; }

/// Calls `visit` with the four steps across a cell's sides, and then with any across its corners.
template <class Visit>
void for_each_step(Neighbors neighbors, Visit visit) {
  for (Step step = 0; step < kStepCount / 2; ++step) visit(step);
  if (neighbors == Neighbors::four) return;
  for (Step step = kStepCount / 2; step < kStepCount; ++step) visit(step);
}

constexpr bool is_known_code(std::uint8_t code) {
  return (code & (code - 1)) == 0 || code == kFlowNoData;
}

/// A step off the top or the left wraps round to a huge number, which lies outside any grid.
constexpr Cell neighbor_of(Cell cell, Step step) {
  return {cell.row + kStepRows[step], cell.column + kStepColumns[step]};
}

inline CellSize size_in_row(std::span<const CellSize> sizes, std::uint64_t row) {
  return sizes.empty() ? CellSize{} : sizes[sizes.size() == 1 ? 0 : row];
}

/// Returns the length on the ground of a move by so many rows and columns.
double ground_distance(const CellSize& size, double rows, double columns);

using StepLengths = std::array<double, kStepCount>;

/// A step that `neighbors` rules out has the length NaN, so that it is never the steepest.
StepLengths step_lengths(const CellSize& size, Neighbors neighbors = Neighbors::eight);

/// Throws: InputError unless `sizes` suits a grid of `shape`, and holds only sound sizes.
void require_sizes(std::span<const CellSize> sizes, Shape shape);

/// Throws: InputError unless an array, which messages call `name`, has one element for each cell.
void require_one_a_cell(std::size_t size, Shape shape, std::string_view name);

[[noreturn]] void throw_loop_through(Cell cell);

}  // namespace quintet::terrain
