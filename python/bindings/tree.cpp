#include "quintet/tree.hpp"

#include "bindings.hpp"
#include "common/core/stopwatch.hpp"
#include "tree/text/level_order.hpp"

namespace quintet::python {
namespace {

nb::tuple split_tree(const std::vector<std::string_view>& texts) {
  tree::Key target = 0;
  double seconds = 0;
  std::vector<tree::Relink> relinked;
  const std::vector<tree::LevelOrder> trees = unlocked(1, [&](const Control& control) {
    const auto values = values_of(texts, notation::kSplitFields);
    const tree::Tree before = notation::read_tree(values[0]);
    target = notation::read_split_target(values[1]);
    control.throw_if_cancelled();
    const Stopwatch watch;
    tree::Split split = tree::split(before, target);
    seconds = watch.seconds();
    relinked = std::move(split.relinked);
    return std::vector{before.level_order(), split.low.level_order(), split.high.level_order()};
  });
  nb::list links;
  for (const tree::Relink& link : relinked) {
    const char* side = notation::side_name(link.side);
    links.append(nb::make_tuple(link.parent, side, link.old_child, link.new_child));
  }
  return nb::make_tuple(trees[0], target, trees[1], trees[2], links, seconds);
}

}  // namespace

void bind_tree(nb::module_& module) { module.def("split", split_tree); }

}  // namespace quintet::python
