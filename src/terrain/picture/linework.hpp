#pragma once

#include <string>
#include <vector>

#include "terrain/picture/relief.hpp"

namespace quintet::picture {

enum class Symbol { circle, square, diamond };

struct Marker {
  Pixel at;
  Symbol symbol = Symbol::circle;
  Rgb fill = kPaper;
  std::string name;  ///< What the key calls it.
  std::string text{};
  std::size_t rank = 0;  ///< A hollow's number, by which the page hides it.
};

struct NamedStroke {
  Stroke stroke;
  std::string name{};     ///< The key leaves it out if this is empty.
  std::size_t order = 0;  ///< A stream's, by which the page hides it.
};

/// The lines and markers that lie on the relief, from the lowest up, in the frame's pixels.
struct Linework {
  Linework(const Relief& relief, const MapFrame& frame);

  std::vector<NamedStroke> strokes;
  std::vector<Marker> markers;
  std::size_t least_order = 1;          ///< Streams of a lower order are too many to draw.
  std::size_t least_legible_order = 1;  ///< Lower ones hide the ground until a page is zoomed in.
};

/// The outline of `symbol`, to go with a circle of that radius.
Line outline_of(Symbol symbol, Pixel centre, double radius);

}  // namespace quintet::picture
