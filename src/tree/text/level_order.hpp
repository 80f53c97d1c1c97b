#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "common/text/fields.hpp"
#include "common/text/text.hpp"
#include "quintet/tree.hpp"

namespace quintet::notation {

inline constexpr std::array<Field, 2> kSplitFields{
    {{"TREE", {"root", "tree"}}, {"V", {"V", "target"}}}};

/// Keys and nulls together.
inline constexpr std::size_t kMaxTreeEntries = 50'000'000;

/// Reads `[4,2,null,1]`. Whether that is a search tree is for `tree::Tree` to say.
/// Throws: InputError; LimitError past `max_entries`, before any of them is stored.
tree::LevelOrder read_level_order(const Text& text, std::size_t max_entries = kMaxTreeEntries);

/// Reads a level order that must be a search tree.
/// Throws: InputError, with the place in `text`; LimitError past `kMaxTreeEntries`.
tree::Tree read_tree(const Text& text);

/// Throws: InputError.
tree::Key read_split_target(const Text& text);

/// "left" or "right".
const char* side_name(tree::Side side);

/// "4", or "null".
std::string key_text(std::optional<tree::Key> key);

/// "[4,2,null,1]", which is JSON too.
std::string level_order_text(const tree::Tree& tree);

/// "[[2,1],[4]]".
std::string split_text(const tree::Split& split);

}  // namespace quintet::notation
