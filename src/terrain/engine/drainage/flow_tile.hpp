#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "terrain/engine/drainage/tiling.hpp"

namespace quintet::terrain {

// While directions are worked out, a cell's state is one of these, or a plain `Step` if it has a
// lower neighbour on the filled surface.
constexpr std::uint8_t kOnFlat = 8;       ///< This is added to the step of a cell on a flat.
constexpr std::uint8_t kUndrained = 16;   ///< It is on a flat, and has no step yet.
constexpr std::uint8_t kOutletCell = 17;  ///< Water leaves the grid here.
constexpr std::uint8_t kNoDataCell = 18;
constexpr std::uint8_t kHaloCell = 19;

/// A cell of level ground, and the step by which water leaves that ground.
struct LevelExit {
  Offset cell;
  Step step;
};

/// The states of one tile's cells, and the two ways to give a step to a cell that has no lower
/// neighbour: carving a way out of a pit, and routing water across level ground. Undrained cells
/// that touch are always of one height, so neither needs the heights.
class FlowTile {
 public:
  FlowTile(const Tiling& tiling, Neighbors neighbors);

  /// Call this once the states of a new tile's cells are stored.
  void close_halo(Shape shape);

  [[nodiscard]] std::uint8_t& operator[](Offset cell) { return states_[cell]; }
  [[nodiscard]] Offset receiver_of(Offset cell) const {
    return cell + kStepOffsets[states_[cell] % kStepCount];
  }

  /// Whether `cell` and all around it are undrained. It is a quick way past the inside of a plain.
  [[nodiscard]] bool is_amid_undrained(Offset cell) const {
    static constexpr std::array kRow{kUndrained, kUndrained, kUndrained};
    const auto is_undrained = [&](Offset middle) {
      return std::memcmp(&states_[middle - 1], kRow.data(), kRow.size()) == 0;
    };
    return is_undrained(cell - kHaloStride) && is_undrained(cell) &&
           is_undrained(cell + kHaloStride);
  }

  /// Measures how far each of the tile's `undrained` cells is from higher ground. It must come
  /// before `route`, and be given the exits that are known by then.
  void measure_banks(std::span<const Offset> undrained, std::span<const LevelExit> exits);

  /// Drains all level ground that is joined to `exits`. Each way takes the fewest steps, and among
  /// those keeps away from higher ground (Barnes, Lehman and Mulla, 2014) and joins other ways.
  void route(std::span<const LevelExit> exits);

  /// Sends `cell` along `step`, and reverses the way that led from it down to its pit (Cordonnier,
  /// Bovy and Braun, 2019). If that way ends on undrained ground, it adds the place to `exits`.
  void carve(Offset cell, Step step, std::vector<LevelExit>& exits);

  /// This counts from 1 for level ground that has been routed, and is 0 for any other cell.
  [[nodiscard]] unsigned steps_to_exit(Offset cell) const { return steps_to_exit_[cell]; }

  /// This counts from 1 for level ground with higher ground beside it in the tile, and is else 0.
  [[nodiscard]] unsigned steps_to_bank(Offset cell) const { return pull_[cell] / kBankStep; }

 private:
  static constexpr std::uint32_t kBankStep = 1 << 16;

  template <class Mark>
  Offset* spread(Offset cell, Mark* marks, Mark mark, Offset* end) const;

  Neighbors neighbors_;
  std::vector<std::uint8_t> states_;
  std::vector<std::uint16_t> steps_to_exit_;
  /// A cell draws ways by its distance from the bank, and then by the cells that drain through it.
  std::vector<std::uint32_t> pull_;
  std::vector<Offset> queue_;
};

}  // namespace quintet::terrain
