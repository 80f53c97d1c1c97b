#pragma once

#include <vector>

#include "terrain/picture/canvas.hpp"

namespace quintet::picture {

/// A character as pen strokes, so that a PNG needs no font on the machine. It stands on y = 0 in a
/// box 4 wide, and capitals reach y = 6. Only digits, lower case and a few marks have strokes;
/// a capital is drawn as its lower-case letter.
std::vector<std::vector<Pixel>> strokes_of(char character);

}  // namespace quintet::picture
