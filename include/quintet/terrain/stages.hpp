#pragma once

// The area and the volume of a flood at many levels, from one run of `flood`.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "quintet/control.hpp"
#include "quintet/terrain/grid.hpp"

namespace quintet::terrain {

/// The water that stands at one level. Depths are on the scale of the stored cells.
struct Stage {
  std::uint64_t cells = 0;
  double area = 0;
  double volume = 0;
  double max_depth = 0;
  double land_area = 0;    ///< `area`, without the cells of the sea.
  double land_volume = 0;  ///< `volume`, without the cells of the sea.
  bool operator==(const Stage&) const = default;
};

/// Sums what a flood covers at each of several levels. It takes the grid whole or in parts, in any
/// order, and no bit of a result depends on the parts or the threads.
class StageCurve {
 public:
  /// `surfaces` are the water levels, on the scale of the stored cells, from the lowest up.
  /// `areas` holds a cell's area for each row, or one for all rows, or none if it is 1.
  /// Throws: InputError if there is no surface, one is not finite or is out of order, or an area is
  /// negative or not finite.
  /// Cost: O(surfaces) time, and 650 bytes a surface for each thread that `add` uses.
  StageCurve(const Encoding& encoding, std::span<const long double> surfaces,
             std::span<const double> areas = {});
  StageCurve(StageCurve&& other) noexcept;
  StageCurve& operator=(StageCurve&& other) noexcept;
  ~StageCurve();

  /// Takes in the part of the grid at `origin`. `levels` are what `flood` gave for `heights`, and
  /// `sea` sets the cells of that part which are no land.
  /// Throws: InputError if the two differ in shape, are of another type than the curve, or have a
  /// row with no area. Cancelled.
  /// Cost: O(cells) time where the surfaces are about evenly spaced, and else O(log surfaces) a
  /// cell.
  void add(Cell origin, const GridView& heights, const GridView& levels, MaskView sea = {},
           const Control& control = {});

  /// All that was added, as plain bytes for `merge`. Only the same version of Quintet, on the same
  /// byte order, reads them.
  /// Cost: O(surfaces).
  [[nodiscard]] std::vector<std::byte> sums() const;

  /// Takes in the `sums` of a curve with the same surfaces and areas, such as another machine's.
  /// Throws: InputError if they are of another size.
  /// Cost: O(surfaces).
  void merge(std::span<const std::byte> sums);

  /// One stage for each surface.
  /// Cost: O(surfaces).
  [[nodiscard]] std::vector<Stage> stages() const;

  /// Gives each cell of `levels` the first surface that covers it, counted from 1, or else 0.
  /// Throws: InputError if `levels` are of another type, or `numbers` has another size.
  /// Cost: as `add`.
  void number_cells(const GridView& levels, std::span<std::uint32_t> numbers) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace quintet::terrain
