#pragma once

// The B-tree of `ordered_multiset`, holding Python objects. One instantiation serves SortedList,
// SortedSet and SortedDict.
//
// Python code can run in every comparison and whenever a reference is dropped, and it may change
// the tree. So a search gives up if the tree's version has moved, and an entry is released only
// after the tree is whole again without it.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "quintet/detail/btree/search.hpp"
#include "sort_key.hpp"

namespace quintet::python {

inline constexpr Py_hash_t kNoHash = -1;

/// Throws: what hashing raises, which for a list is TypeError.
inline Py_hash_t hash_of(nb::handle item) {
  const Py_hash_t hash = PyObject_Hash(item.ptr());
  if (hash == kNoHash) throw nb::python_error();
  return hash;
}

/// An item with the key that it is sorted by.
struct Probe {
  nb::handle item;
  nb::object key;
  Head head;
  Py_hash_t hash = kNoHash;  ///< The item's. Only sets and dictionaries work it out.
};

/// One element, in 16 bytes. The tree copies entries bitwise, so they are released by hand.
class Entry {
 public:
  /// Takes references of its own. Only a dictionary's entry has a `value`.
  Entry(const Probe& probe, nb::handle value);
  void release() const noexcept;
  int traverse(visitproc visit, void* arg) const;

  [[nodiscard]] std::uint64_t head() const { return head_; }
  [[nodiscard]] PyObject* key() const { return has_record() ? record().key : object(); }
  [[nodiscard]] PyObject* item() const { return has_record() ? record().item : object(); }
  [[nodiscard]] PyObject* value() const { return has_record() ? record().value : Py_None; }
  [[nodiscard]] Py_hash_t hash() const { return has_record() ? record().hash : kNoHash; }

  /// Gives a dictionary's entry a new value, and returns the old one.
  [[nodiscard]] nb::object exchange_value(nb::handle value) const;

 private:
  struct Record {
    PyObject* key;
    PyObject* item;
    PyObject* value;
    Py_hash_t hash;  // Tells most items whose keys tie apart, without a call of `==`.
  };

  [[nodiscard]] bool has_record() const { return reinterpret_cast<std::uintptr_t>(at_) % 2 != 0; }
  [[nodiscard]] Record& record() const { return *reinterpret_cast<Record*>(at_ - 1); }
  [[nodiscard]] PyObject* object() const { return reinterpret_cast<PyObject*>(at_); }

  std::uint64_t head_;
  char* at_;  // The item, if that is its own key and has no value. Else a Record's address plus 1.
};

/// Evenly spaced ranks, as a slice gives them.
struct Ranks {
  Py_ssize_t first = 0;
  Py_ssize_t step = 1;
  Py_ssize_t count = 0;

  [[nodiscard]] Ranks reversed() const { return {first + (count - 1) * step, -step, count}; }
};

/// Members that search throw what a key function or a comparison raises, and RuntimeError if a
/// comparison changes the tree. They have then changed nothing themselves.
class SortedTree {
  struct OrderedByProbes {};  // The tree is given no comparator: each `Search` brings its own.
  using Layout = detail::btree::Layout<Entry, void, OrderedByProbes, std::allocator<Entry>,
                                       detail::btree::Keys::kMayRepeat>;

 public:
  using Cursor = detail::btree::Cursor<Layout>;
  /// The two ends of a run of keys that tie.
  enum class Side { left, right };

  SortedTree() = default;
  SortedTree(const SortedTree&) = delete;
  SortedTree& operator=(const SortedTree&) = delete;
  ~SortedTree() { reset({}); }

  /// Empties the tree, which then sorts by `key_function`, or by the items if that is null.
  void reset(nb::object key_function) noexcept;
  int traverse(visitproc visit, void* arg) const;

  [[nodiscard]] const nb::object& key_function() const { return key_function_; }
  [[nodiscard]] Py_ssize_t size() const { return static_cast<Py_ssize_t>(tree_.size); }

  /// Changes whenever cursors become invalid.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  [[nodiscard]] Probe probe(nb::handle item, Py_hash_t hash = kNoHash) const;
  [[nodiscard]] Py_ssize_t bisect(const Probe& probe, Side side) const;
  /// The first entry whose key ties with the probe's and whose item is equal to it.
  [[nodiscard]] std::optional<Cursor> find(const Probe& probe) const;
  /// Requires: 0 <= `rank` < `size()`.
  [[nodiscard]] Cursor at(Py_ssize_t rank) const;

  /// Inserts after any keys that tie.
  void insert(const Probe& probe, nb::handle value);
  /// Inserts, unless an equal item is there. That one then takes the `value`, if one is given.
  void insert_unique(const Probe& probe, nb::handle value);
  /// Inserts the items of a tuple, with the values of another if it is given. Requires: where
  /// `unique`, the items differ from each other. Throws: some may have been inserted.
  void insert_all(const nb::tuple& items, nb::handle values, bool unique);

  void erase(Cursor cursor) noexcept;
  void erase(Ranks ranks);

  /// Moves all but the first `count` entries to `rest`. Requires: that is another tree, and empty.
  void split(Py_ssize_t count, SortedTree& rest);
  /// Moves all of `other` to one end of this tree. Requires: that is another tree.
  void join(SortedTree& other, detail::btree::End end);

 private:
  using Tree = detail::btree::Tree<Layout>;
  using Path = detail::btree::Path<Layout>;
  class Search;

  [[nodiscard]] std::optional<Cursor> find_from(Cursor cursor, const Probe& probe) const;
  void insert_at(Path& path, const Probe& probe, nb::handle value);
  /// Notes that keys of `family` are about to be added.
  void admit(unsigned family) noexcept;

  Tree tree_{{}, {}};
  nb::object key_function_;
  unsigned family_ = kNoFamily;  // The family that all keys share.
  std::uint64_t version_ = 0;
};

}  // namespace quintet::python
