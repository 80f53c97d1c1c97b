#pragma once

#include <optional>
#include <utility>

#include "quintet/detail/btree/layout.hpp"

namespace quintet::detail {

/// Owns one element outside any container: the containers' `node_type`.
template <class L>
class ElementHandle {
 public:
  using key_type = typename L::Key;
  using mapped_type = typename L::Mapped;
  using value_type = typename L::Value;
  using allocator_type = typename L::Allocator;

  ElementHandle() noexcept = default;
  ElementHandle(ElementHandle&& other) noexcept { take(other); }
  ~ElementHandle() { reset(); }

  ElementHandle& operator=(ElementHandle&& other) noexcept {
    if (this != &other) {
      reset();
      take(other);
    }
    return *this;
  }

  [[nodiscard]] bool empty() const noexcept { return !allocator_; }
  explicit operator bool() const noexcept { return !empty(); }
  [[nodiscard]] allocator_type get_allocator() const { return *allocator_; }
  void swap(ElementHandle& other) noexcept { std::swap(*this, other); }

  typename L::Value& value() const
    requires(!L::kIsMap)
  {
    return L::value(element_.slot);
  }

  typename L::Key& key() const
    requires L::kIsMap
  {
    return const_cast<typename L::Key&>(stored_key());
  }

  typename L::Mapped& mapped() const
    requires L::kIsMap
  {
    return L::value(element_.slot).second;
  }

 private:
  template <class, class>
  friend class OrderedContainer;
  using Slot = typename L::Slot;

  const typename L::Key& stored_key() const noexcept { return L::key(element_.slot); }

  template <class... Args>
  void emplace(allocator_type allocator, Args&&... args) {
    L::construct(allocator, element_.get(), std::forward<Args>(args)...);
    allocator_.emplace(allocator);
  }

  void adopt(const allocator_type& allocator, Slot* slot) noexcept {
    L::relocate(element_.get(), slot);
    allocator_.emplace(allocator);
  }

  /// For a slot under the handle's own allocator. The element need not be movable.
  void release(Slot* slot) noexcept {
    L::relocate(slot, element_.get());
    allocator_.reset();
  }

  void release_into(allocator_type& allocator, Slot* slot) {
    L::transfer(allocator, slot, *allocator_, element_.get());
    allocator_.reset();
  }

  void take(ElementHandle& other) noexcept {
    if (other.empty()) return;
    adopt(*other.allocator_, other.element_.get());
    other.allocator_.reset();
  }

  void reset() noexcept {
    if (!empty()) L::destroy(*allocator_, element_.get());
    allocator_.reset();
  }

  std::optional<allocator_type> allocator_;  ///< Present exactly when the element is.
  mutable btree::Staging<L> element_;
};

}  // namespace quintet::detail
