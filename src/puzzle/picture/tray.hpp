#pragma once

#include <string>
#include <vector>

#include "common/picture/storyboard.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::picture {

/// Draws boards of one shape within a square: as numbered tiles, or else as a map.
class Tray {
 public:
  Tray(const puzzle::Board& goal, double room, bool shows_tiles);

  [[nodiscard]] double width() const { return goal_.columns() * side_ + 2 * rim_; }
  [[nodiscard]] double height() const { return goal_.rows() * side_ + 2 * rim_; }

  /// `moved` is a tile to outline, or 0.
  void draw(Svg& svg, const std::vector<int>& tiles, int moved = 0) const;

  /// Draws every tile, for `place` to put in a cell.
  void draw_loose_tiles(Svg& svg) const;
  void place(int tile, int cell, std::vector<Change>& changes) const;

  [[nodiscard]] std::vector<LegendEntry> legend() const;

 private:
  [[nodiscard]] std::string_view fill(int tile, int cell) const;
  [[nodiscard]] std::pair<double, double> corner(int cell) const;
  void draw_frame(Svg& svg) const;
  void draw_tile(Svg& svg, int tile, bool is_outlined) const;
  void draw_distances(Svg& svg, const std::vector<int>& tiles) const;

  const puzzle::Board& goal_;
  bool shows_tiles_;
  double side_;
  double rim_;
};

}  // namespace quintet::picture
