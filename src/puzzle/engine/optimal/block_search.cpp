#include "puzzle/engine/optimal/block_search.hpp"

#include <array>
#include <span>
#include <vector>

namespace quintet::puzzle {
namespace {

/// Keeps the children that `view` does not cut off. No step branches on what it reads.
std::span<SearchChild*> keep_viable(const Heuristic& heuristic, std::span<SearchChild*> children,
                                    unsigned view) {
  for (SearchChild* child : children) {
    child->lookups[view].prepare(heuristic, *child->parent, child->state, view);
  }
  for (SearchChild* child : children) child->lookups[view].request();
  std::size_t kept = 0;
  for (SearchChild* child : children) {
    children[kept] = child;
    kept += child->lookups[view].receive();
  }
  return children.first(kept);
}

}  // namespace

std::optional<Trail> portable_block_search(const Heuristic& heuristic, const SearchNode& start,
                                           unsigned goal_depth, const Stop& stop,
                                           std::uint64_t& nodes) {
  const unsigned views = heuristic.views();
  std::vector<SearchNode> stack = {start};
  std::array<SearchNode, kLargestBlock> parents;
  std::array<SearchChild, kMoveCount * kLargestBlock> children;
  std::array<SearchChild*, kMoveCount * kLargestBlock> pointers;
  for (std::size_t height = 1, blocks = 1; height > 0; ++blocks) {
    const SearchNode& first = stack[height - 1];
    if (first.depth == goal_depth || (blocks % kBlocksBetweenPolls == 0 && stop())) {
      return Trail{first.trail, first.depth};
    }
    const std::size_t taken = std::min(height, block_size(blocks));
    height -= taken;
    nodes += taken;
    std::copy_n(&stack[height], taken, parents.data());

    std::size_t count = 0;
    for (const SearchNode& parent : std::span(parents).first(taken)) {
      for (const MoveFilter::State state : heuristic.filter().after_last_first(parent.state)) {
        children[count].parent = &parent;
        children[count].state = state;
        pointers[count] = &children[count];
        count += state != MoveFilter::kRefused;
      }
    }
    std::span<SearchChild*> viable(pointers.data(), count);
    for (unsigned view = 0; view < views; ++view) viable = keep_viable(heuristic, viable, view);
    if (stack.size() < height + count) stack.resize(height + count);
    for (const SearchChild* child : viable) child->write_to(stack[height++], views);
  }
  return std::nullopt;
}

}  // namespace quintet::puzzle
