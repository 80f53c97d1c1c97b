#pragma once

// The sums behind a stage curve. Each cell is counted once, under the first surface that covers it.
// All sums are in integers, so that none depends on the order of the cells.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "quintet/terrain/grid.hpp"
#include "terrain/engine/orderless_sum.hpp"
#include "terrain/engine/stage_kernel.hpp"
#include "terrain/engine/surface_index.hpp"

namespace quintet::terrain {

/// The surfaces and the cells' areas, which all ledgers of one curve share.
struct StageRules {
  /// The surfaces are turned so that greater is higher.
  StageRules(SurfaceIndex rising, std::vector<double> row_areas);

  [[nodiscard]] bool is_uniform() const { return areas.size() == 1; }

  /// Nothing if the area is too small a share of the largest to be summed as a weight.
  [[nodiscard]] std::optional<std::uint64_t> weight_of(double area) const;

  SurfaceIndex surfaces;
  std::vector<double> areas;  ///< For each row, or one for all.
  double area_unit;           ///< Areas are summed as whole multiples of this, called weights.
};

/// The water that stands on some cells at one surface.
struct StageWater {
  std::uint64_t cells = 0;
  long double area = 0;
  long double volume = 0;
  long double max_depth = 0;
};

/// One thread's sums.
class StageLedger {
 public:
  /// `rules` must outlive it.
  explicit StageLedger(const StageRules& rules);

  /// Adds one row of a part of the grid, whose cells each have this `area`. `sea` may be null.
  void add_row(const GridView& heights, const GridView& levels, std::size_t row,
               const std::uint8_t* sea, double area);

  void merge(const StageLedger& other);

  [[nodiscard]] std::vector<std::byte> bytes() const;

  /// Replaces the sums by the `bytes` of another ledger.
  /// Throws: InputError if they are of another size.
  void load(std::span<const std::byte> bytes);

  /// The water on the cells of the sea, or of the land, that `surface` is the first to cover.
  [[nodiscard]] StageWater newly_covered(std::size_t surface, bool is_sea) const;

 private:
  /// The sums of the cells whose heights are exact in fixed point. Nearly all real heights of
  /// float32, or of up to 16 bits, are.
  struct FixedSums {
    std::uint64_t cells = 0;
    std::uint64_t lowest = UINT64_MAX;
    __uint128_t heights = 0;  ///< Each height is multiplied by its cell's weight.
    __uint128_t weights = 0;  ///< This is kept only where the areas differ.
  };

  /// Where all cells have one area, a cell is counted and summed by one addition to `packed`. When
  /// the count overflows, both move to the `FixedSums`.
  struct Tally {
    std::uint64_t packed = 0;
    std::uint64_t lowest = UINT64_MAX;
  };

  /// Cells with no fixed height are summed by their depths, which is several times slower.
  struct RealSums {
    OrderlessSum volume;
    OrderlessSum area;
    std::uint64_t cells = 0;
    double max_depth = 0;
  };

  template <class Real>
  void add_cells(FloodedCells<Real> cells, const std::uint8_t* sea, double area);
  /// Returns whether it left out any cell that water reaches, for having no fixed height.
  bool add_fixed(FloodedCells<float> given, const std::uint8_t* sea, std::uint64_t weight);
  void tally(const FixedCells& cells, std::size_t count);
  void sum_weighted(const FixedCells& cells, std::size_t count, std::uint64_t weight);
  /// The sums of an entry together with its tallies.
  [[nodiscard]] FixedSums fixed_sums(std::size_t entry) const;
  template <class Real>
  void add_real(Real level, Real ground, bool is_sea, double area);

  /// The entries of the land come first, and then those of the sea. Each part ends with an entry
  /// for the cells that stay dry, which spares the loops a branch.
  [[nodiscard]] std::uint32_t entry_of(std::size_t surface, bool is_sea) const {
    return static_cast<std::uint32_t>(surface + (is_sea ? rules_->surfaces.size() + 1 : 0));
  }

  const StageRules* rules_;
  StageKernel* kernel_ = active_stage_kernel();
  std::vector<FixedSums> fixed_;
  std::vector<Tally> tallies_;
  std::vector<RealSums> real_;
};

}  // namespace quintet::terrain
