#include "tree/text/level_order.hpp"

#include <fmt/format.h>

#include "common/text/brackets.hpp"
#include "common/text/numbers.hpp"

namespace quintet::notation {

tree::LevelOrder read_level_order(const Text& text, std::size_t max_entries) {
  // An entry takes two characters or more, so a shorter text needs no counting.
  if (text.view().size() > 2 * max_entries) {
    std::size_t count = 0;
    read_brackets(text, [&](std::string_view /*item*/) {
      if (++count <= max_entries) return;
      throw LimitError(fmt::format("a tree may have at most {}, nulls included",
                                   counted(max_entries, "entry", "entries")));
    });
  }
  tree::LevelOrder entries;
  const BracketShape shape = read_brackets(text, [&](std::string_view item) {
    entries.emplace_back();
    if (!is_null(item)) entries.back() = read_integer(text, item, "an entry other than null");
  });
  if (!shape.flat) text.fail("a tree is one flat list in level order, such as [4,2,6,null,3]");
  return entries;
}

tree::Tree read_tree(const Text& text) {
  const tree::LevelOrder entries = read_level_order(text);
  try {
    return tree::Tree(entries);
  } catch (const InputError& error) {
    text.fail(fmt::format("in this tree, {}", error.what()));
  }
}

tree::Key read_split_target(const Text& text) {
  return read_integer(text, unquote(skip_blanks(text.view())), "V");
}

const char* side_name(tree::Side side) { return side == tree::Side::left ? "left" : "right"; }

std::string key_text(std::optional<tree::Key> key) { return key ? std::to_string(*key) : "null"; }

std::string level_order_text(const tree::Tree& tree) {
  std::string text = "[";
  for (const std::optional<tree::Key>& entry : tree.level_order()) {
    if (text.size() > 1) text += ',';
    text += key_text(entry);
  }
  text += ']';
  return text;
}

std::string split_text(const tree::Split& split) {
  return fmt::format("[{},{}]", level_order_text(split.low), level_order_text(split.high));
}

}  // namespace quintet::notation
