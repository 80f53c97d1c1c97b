#pragma once

#include <span>
#include <vector>

#include "terrain/engine/basins.hpp"
#include "terrain/engine/drainage/flow_tile.hpp"
#include "terrain/engine/drainage/parts.hpp"
#include "terrain/engine/drainage/passes.hpp"
#include "terrain/engine/drainage/steepest.hpp"
#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

/// What the rest of the grid needs to know of the flats in one tile. Its *terminals* are the ocean
/// and the basins that touch its rim, whose ways out cannot be chosen within the tile.
template <class Real>
struct FlatSummary {
  Node terminal_count = 1;
  std::vector<Label> rim{};             ///< The terminal of each rim cell, in reading order.
  std::vector<Pass<Real>> passes{};     ///< These join two of the tile's terminals.
  std::vector<Pass<Real>> crossings{};  ///< These lead out of the tile, and their `b` is not set.
};

/// Gives a step to every cell of a tile, except in the pits of its terminals. It reads only the
/// tile and a halo of one cell. Each thread has its own.
template <class Real>
class TileRouter {
 public:
  TileRouter(const FilledPart& part, const Tiling& tiling);

  FlatSummary<Real> route(std::size_t tile, Plane<std::uint8_t> states);

 private:
  void load(const GridView& grid, std::vector<Real>& reals) const;
  void find_steps();
  void list_flats();
  [[nodiscard]] bool is_outlet(Offset cell) const;
  void drain_level_ground();
  Label label_pits();
  Label label_basins();
  void connect_basins();
  void connect(Offset cell, unsigned steps);
  FlatSummary<Real> drain_inner_basins(Label basin_count);
  void list_crossings(Offset cell, Node terminal, std::vector<Pass<Real>>& crossings);
  [[nodiscard]] Pass<Real> pass_at(Offset cell, Step step, std::uint32_t tie, Node a, Node b) const;

  const FilledPart& part_;
  const Tiling& tiling_;
  SteepestKernel<Real>* steepest_ = active_steepest_kernel<Real>();
  CompareKernel<Real>* compare_ = active_compare_kernel<Real>();
  Window covered_ = with_halo(part_.window, part_.whole);
  std::uint32_t tile_number_ = 0;
  Window tile_;
  FlowTile flow_;
  std::vector<Real> heights_;
  std::vector<Real> levels_;
  std::vector<NeighborSets> sets_;
  std::vector<Label> labels_;
  std::vector<Offset> targets_;  ///< A cell some way down from each that has no label yet.
  std::vector<Offset> flats_;  ///< The cells with no lower neighbour when filled, but for outlets.
  std::vector<Offset> undrained_;  ///< Those of them with no lower neighbour on the ground either.
  std::vector<Offset> trail_;
  Scratch<Offset> listed_;
  std::vector<LevelExit> exits_;
  PassSet<Real> passes_;
};

}  // namespace quintet::terrain
