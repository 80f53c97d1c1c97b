#pragma once

#include <string>

#include "quintet/tree.hpp"

namespace quintet::notation {

/// The tree before, the two after, and the links that changed, in whole lines. Large trees are
/// shortened around the split's path.
std::string explain_split(const tree::Tree& tree, tree::Key target, const tree::Split& split);

}  // namespace quintet::notation
