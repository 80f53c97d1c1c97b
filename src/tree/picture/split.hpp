#pragma once

#include <string>

#include "quintet/tree.hpp"

namespace quintet::picture {

/// An SVG of the tree before and the two after, with the links that were cut and made.
std::string draw_split(const tree::Tree& tree, tree::Key target, const tree::Split& split);

}  // namespace quintet::picture
