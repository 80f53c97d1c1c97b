#pragma once

// How one kind of element is stored. Every choice here serves one end: moving elements and
// separators between nodes never throws, so a change that has its memory cannot fail half-way.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

#include "quintet/detail/btree/separator.hpp"

namespace quintet::detail::btree {

/// Tests specialise this for a comparator of their own, to get deep trees from few keys.
template <class Compare>
inline constexpr bool kUsesTinyNodes = false;

/// Memory for one `T`, with nothing constructed in it.
template <class T, class Allocator>
T* allocate(const Allocator& allocator) {
  using Traits = typename std::allocator_traits<Allocator>::template rebind_traits<T>;
  typename Traits::allocator_type rebound(allocator);
  return std::to_address(Traits::allocate(rebound, 1));
}

template <class T, class Allocator>
void deallocate(const Allocator& allocator, T* memory) noexcept {
  using Traits = typename std::allocator_traits<Allocator>::template rebind_traits<T>;
  typename Traits::allocator_type rebound(allocator);
  Traits::deallocate(rebound, std::pointer_traits<typename Traits::pointer>::pointer_to(*memory),
                     1);
}

enum class Keys { kUnique, kMayRepeat };

/// `MappedType` is void for a set.
template <class KeyType, class MappedType, class CompareType, class AllocatorType,
          Keys kKeys = Keys::kUnique>
struct Layout {
  static constexpr bool kIsMap = !std::is_void_v<MappedType>;
  static constexpr bool kIsMulti = kKeys == Keys::kMayRepeat;

  using Key = KeyType;
  using Mapped = std::conditional_t<kIsMap, MappedType, std::tuple<>>;
  using Value = std::conditional_t<kIsMap, std::pair<const Key, Mapped>, Key>;
  using Compare = CompareType;
  using Allocator = AllocatorType;
  using Traits = std::allocator_traits<Allocator>;
  static_assert(std::is_same_v<typename Traits::value_type, Value>,
                "the allocator's value_type must be the container's");

  /// An element that is large, or whose move may throw, gets an allocation of its own.
  static constexpr bool kBoxed = sizeof(Value) > 128 ||
                                 !std::is_nothrow_move_constructible_v<Key> ||
                                 !std::is_nothrow_move_constructible_v<Mapped>;
  using Slot = std::conditional_t<kBoxed, Value*, Value>;
  static constexpr std::size_t kSlotBytes = kBoxed ? sizeof(void*) : sizeof(Value);

  static constexpr bool kPlainKeys = PlainKey<Key>;
  /// Copying such an element is as cheap as moving it, and leaves the original in place.
  static constexpr bool kPlainValues = kPlainKeys && !kBoxed && BitwiseMovable<Mapped> &&
                                       std::is_trivially_copy_constructible_v<Mapped>;
  using Separator = SeparatorFor<Key, Compare>;

  // Capacities are powers of two, for the search within a node.
  static constexpr unsigned kLeafCapacity =
      kUsesTinyNodes<Compare> ? 4
                              : std::bit_floor(std::clamp<unsigned>(1024 / kSlotBytes, 16, 128));
  // Mending after a join needs a half-full inner node to hold three children.
  static constexpr unsigned kInnerCapacity = kUsesTinyNodes<Compare> ? 8 : 64;
  // Enough levels of half-full nodes for 2^64 elements.
  static constexpr unsigned kMaxHeight = kUsesTinyNodes<Compare> ? 34 : 16;

  static Value& value(Slot& slot) noexcept {
    if constexpr (kBoxed) {
      return *slot;
    } else {
      return slot;
    }
  }

  static const Key& key_of(const Value& element) noexcept {
    if constexpr (kIsMap) {
      return element.first;
    } else {
      return element;  // NOLINT(bugprone-return-const-ref-from-parameter)
    }
  }

  static const Key& key(Slot& slot) noexcept { return key_of(value(slot)); }

  template <class... Args>
  static void construct(Allocator& allocator, Slot* slot, Args&&... args) {
    if constexpr (kBoxed) {
      const auto release = [&](Value* memory) { btree::deallocate(allocator, memory); };
      std::unique_ptr<Value, decltype(release)> box(btree::allocate<Value>(allocator), release);
      Traits::construct(allocator, box.get(), std::forward<Args>(args)...);
      *slot = box.release();
    } else {
      Traits::construct(allocator, slot, std::forward<Args>(args)...);
    }
  }

  static void destroy(Allocator& allocator, Slot* slot) noexcept {
    Traits::destroy(allocator, std::addressof(value(*slot)));
    if constexpr (kBoxed) btree::deallocate(allocator, *slot);
  }

  /// Moves an element into an empty slot and leaves its old slot empty.
  static void relocate(Slot* to, Slot* from) noexcept {
    if constexpr (kIsMap && !kBoxed) {
      // As in the standard's node handles, the key is const to users only.
      std::construct_at(to, std::move(const_cast<Key&>(from->first)),
                        std::forward<Mapped>(from->second));
    } else {
      std::construct_at(to, std::move(*from));
    }
    std::destroy_at(from);
  }

  /// The same for `count` slots. The two ranges may overlap.
  static void relocate(Slot* to, Slot* from, std::size_t count) noexcept {
    if constexpr (kBoxed || (BitwiseMovable<Key> && BitwiseMovable<Mapped>)) {
      std::memmove(static_cast<void*>(to), static_cast<void*>(from), count * kSlotBytes);
    } else if (std::less<>()(to, from)) {
      for (std::size_t i = 0; i < count; ++i) relocate(to + i, from + i);
    } else {
      for (std::size_t i = count; i-- > 0;) relocate(to + i, from + i);
    }
  }

  /// Relocates an element to another container. Throws only if the allocators differ.
  static void transfer(Allocator& to_allocator, Slot* to, Allocator& from_allocator, Slot* from) {
    if constexpr (!Traits::is_always_equal::value) {
      if (to_allocator != from_allocator) {
        Value& element = value(*from);
        if constexpr (kIsMap && !std::is_copy_constructible_v<Key>) {
          construct(to_allocator, to, std::move(const_cast<Key&>(element.first)),
                    std::forward<Mapped>(element.second));
        } else {
          construct(to_allocator, to, std::move_if_noexcept(element));
        }
        destroy(from_allocator, from);
        return;
      }
    }
    relocate(to, from);
  }
};

/// Room for one element outside any node. Its user constructs and destroys the element.
template <class L>
union Staging {
  Staging() noexcept {}
  ~Staging() {}
  typename L::Slot* get() noexcept { return std::addressof(slot); }

  typename L::Slot slot;
};

}  // namespace quintet::detail::btree
