#pragma once

#include <string>

#include "common/picture/request.hpp"
#include "quintet/tree.hpp"

namespace quintet::picture {

/// The tree before and the two after, with the links that were cut and made.
std::string draw_split(const tree::Tree& tree, tree::Key target, const tree::Split& split,
                       const Request& request);

}  // namespace quintet::picture
