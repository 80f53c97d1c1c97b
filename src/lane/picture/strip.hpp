#pragma once

// What both pictures of a lane are made of.

#include <cstdint>
#include <string_view>
#include <vector>

#include "common/picture/svg.hpp"
#include "lane/engine/scene.hpp"

namespace quintet::picture {

/// A row of cells, placed across the picture to the right of a column of labels.
class Strip {
 public:
  static constexpr double kHeight = 24;

  Strip(lane::Window window, double left);

  [[nodiscard]] double left() const { return left_; }
  [[nodiscard]] double width() const { return pitch_ * static_cast<double>(window_.cells); }
  [[nodiscard]] double pitch() const { return pitch_; }

  /// The middle of `cell`, which may lie outside the window.
  [[nodiscard]] double x(std::uint64_t cell) const;

  /// The empty cells under their name.
  void draw_cells(Svg& svg, double top, std::string_view name) const;

  void draw_token(Svg& svg, double top, std::uint64_t cell, char letter) const;

  /// The numbers of some cells.
  void draw_ruler(Svg& svg, double baseline) const;

 private:
  lane::Window window_;
  double left_;
  double pitch_;
};

std::string_view color_of_token(char letter);

std::vector<LegendEntry> token_legend();

/// The least of 1, 2, 5, 10, 20, ... that is at least `least`.
std::uint64_t round_step(double least);

}  // namespace quintet::picture
