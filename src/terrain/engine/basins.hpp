#pragma once

#include <cstddef>
#include <cstdint>

#include "terrain/engine/graph.hpp"
#include "terrain/engine/kernels.hpp"
#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

/// A node of a tile's graph. No two pits touch, so there are few enough.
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
  /// `open`, by place, is given where some cells with the key `kWall` are no walls.
  void find(const Kernels<Key>& kernels, bool corners, const std::uint8_t* open,
            std::size_t spare_links, Graph<Key>& graph);

  [[nodiscard]] Key key(std::size_t place) const {
    return keys_of_row(place / kTileSide)[place % kTileSide];
  }

  /// By place.
  [[nodiscard]] const Label* labels() const { return labels_.data(); }

 private:
  void follow_turns();
  Node label_cells();
  void link_saddles(bool corners, Graph<Key>& graph);
  Node label_summits(bool corners, const std::uint8_t* open, Node nodes);
  void link_summits(bool corners, const std::uint8_t* open, Graph<Key>& graph);

  template <class Visit>
  void for_each_summit_neighbor(bool corners, const std::uint8_t* open, Visit visit) const;

  Shape shape_;
  Key* first_key_ = nullptr;
  Descent<Key> descent_;
  Scratch<Key> keys_;
  Scratch<Place> targets_;
  Scratch<Label> labels_;
  Scratch<Key> pits_;
  Scratch<Key> turns_;
  Scratch<Key> saddles_;
};

}  // namespace quintet::terrain
