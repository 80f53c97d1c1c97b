#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

#include "quintet/ordered_map.hpp"
#include "quintet/ordered_set.hpp"

namespace quintet::test {

struct InjectedFault {};

/// Throws at one chosen point among all those that call `tick`.
struct Fuse {
  static inline std::int64_t remaining = -1;

  static void tick() {
    if (remaining < 0) return;
    if (remaining-- == 0) throw InjectedFault();
  }
};

/// Gives its container nodes of four to eight entries.
struct TinyLess {
  template <class T>
  bool operator()(const T& a, const T& b) const {
    Fuse::tick();
    return a < b;
  }
};

struct Arena {
  std::ptrdiff_t bytes = 0;
};

/// Equal only to allocators of the same arena, and never propagated.
template <class T>
struct ArenaAllocator {
  using value_type = T;

  explicit ArenaAllocator(Arena& source) : arena(&source) {}
  template <class U>
  ArenaAllocator(const ArenaAllocator<U>& other) : arena(other.arena) {}

  T* allocate(std::size_t count) {
    Fuse::tick();
    arena->bytes += static_cast<std::ptrdiff_t>(sizeof(T[1]) * count);
    return std::allocator<T>().allocate(count);
  }

  void deallocate(T* memory, std::size_t count) {
    arena->bytes -= static_cast<std::ptrdiff_t>(sizeof(T[1]) * count);
    std::allocator<T>().deallocate(memory, count);
  }

  bool operator==(const ArenaAllocator&) const = default;

  Arena* arena;
};

template <class Key, class Compare>
using ArenaSet = ordered_set<Key, Compare, ArenaAllocator<Key>>;
template <class Key, class T, class Compare>
using ArenaMap = ordered_map<Key, T, Compare, ArenaAllocator<std::pair<const Key, T>>>;

}  // namespace quintet::test

namespace quintet::detail {

template <>
inline constexpr bool btree::kUsesTinyNodes<test::TinyLess> = true;

struct Inspector {
  /// Throws std::logic_error unless every invariant of the tree holds.
  template <class L>
  static void check(const OrderedLookup<L>& container) {
    const btree::Tree<L>& tree = container.tree_;
    if (tree.root == nullptr) {
      return require(!tree.first && !tree.last && tree.size == 0 && tree.height == 0, "empty");
    }
    btree::Leaf<L>* previous = nullptr;
    require(check_node(tree, tree.root, tree.height, true, true, previous) == tree.size, "size");
    require(previous == tree.last && previous->next == nullptr, "last leaf");
    if (tree.height == 0) return;
    const auto& root = *static_cast<btree::Inner<L>*>(tree.root);
    require(root.count >= 2, "the root branches");
    require(root.count > 2 ||
                root.children[0]->count + root.children[1]->count > half<L>(tree.height - 1),
            "the root earns its level");
  }

 private:
  static void require(bool holds, const char* what) {
    if (!holds) throw std::logic_error(std::string("broken invariant: ") + what);
  }

  template <class Separator>
  static bool is_current(const Separator& kept, const Separator& fresh) {
    if constexpr (requires { kept.head; }) {
      return kept.pointer == fresh.pointer && kept.head == fresh.head;
    } else if constexpr (requires { kept.pointer; }) {
      return kept.pointer == fresh.pointer;
    } else {
      return kept.copy == fresh.copy;
    }
  }

  template <class L>
  static unsigned half(unsigned level) {
    return level == 0 ? btree::Leaf<L>::kHalf : btree::Inner<L>::kHalf;
  }

  template <class L>
  static std::size_t check_node(const btree::Tree<L>& tree, btree::Node* node, unsigned level,
                                bool leftmost, bool rightmost, btree::Leaf<L>*& previous) {
    require(node->count >= (leftmost || rightmost ? 1 : half<L>(level)), "fill");
    require(node->count <= (level == 0 ? L::kLeafCapacity : L::kInnerCapacity), "capacity");
    if (level == 0) {
      auto* leaf = static_cast<btree::Leaf<L>*>(node);
      require(leaf->previous == previous && leaf == (previous ? previous->next : tree.first),
              "chain of leaves");
      require(leaf->start + leaf->count <= L::kLeafCapacity, "slots within the leaf");
      previous = leaf;
      return leaf->count;
    }
    auto& inner = *static_cast<btree::Inner<L>*>(node);
    for (unsigned i = 0; i < inner.count; ++i) {
      btree::Leaf<L>* first = previous ? previous->next : tree.first;
      require(first != nullptr && is_current(inner.firsts[i], first->first()), "first key");
      if constexpr (L::kIsMulti) {
        require(static_cast<btree::NodeWithParent*>(inner.children[i])->parent == node, "parent");
      }
      require(inner.sizes[i] == check_node(tree, inner.children[i], level - 1, leftmost && i == 0,
                                           rightmost && i + 1 == inner.count, previous),
              "size of a child");
    }
    return inner.size();
  }
};

}  // namespace quintet::detail
