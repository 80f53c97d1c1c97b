#pragma once

#include <cstddef>
#include <cstdint>

#include "terrain/engine/basin_graph.hpp"
#include "terrain/engine/kernels.hpp"
#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

/// A basin's number within its tile. No two pits touch, so 16 bits are enough.
using Label = std::uint16_t;
constexpr Label kWallLabel = 1;

/// Cuts a tile into basins: the cells whose steps down end in the same pit. A cell's level is the
/// higher of its own height and its basin's level, so only the graph of basins is left to solve.
template <class Key>
class Basins {
 public:
  /// Begins a tile. The caller then stores the keys of each row.
  void reset(Shape shape);
  [[nodiscard]] Key* keys_of_row(std::size_t row) const { return first_key_ + row * kKeyStride; }

  /// Labels the cells, and makes `graph` the graph of basins, with room for `spare_links` more.
  /// `has_data`, indexed by place, is null unless a cell with data has the key `kWall`.
  void find(const Kernels<Key>& kernels, bool diagonals, const std::uint8_t* has_data,
            std::size_t spare_links, BasinGraph<Key>& graph);

  [[nodiscard]] Key key(std::size_t place) const {
    return keys_of_row(place / kTileSide)[place % kTileSide];
  }

  [[nodiscard]] const Label* labels() const { return labels_.data(); }  ///< Indexed by place.

 private:
  void jump_pointers();
  Node label_cells();
  void connect_basins(bool diagonals, BasinGraph<Key>& graph);
  Node label_max_key_cells(bool diagonals, const std::uint8_t* has_data, Node nodes);
  void link_max_key_cells(bool diagonals, const std::uint8_t* has_data, BasinGraph<Key>& graph);

  template <class Visit>
  void for_each_max_key_neighbor(bool diagonals, const std::uint8_t* has_data, Visit visit) const;

  Shape shape_;
  Key* first_key_ = nullptr;
  Descent<Key> descent_;
  Scratch<Key> keys_;
  Scratch<Place> targets_;
  Scratch<Label> labels_;
  Scratch<Key> pits_;
  Scratch<Key> unresolved_;
  Scratch<Key> saddles_;
};

}  // namespace quintet::terrain
