#include "sorted_tree.hpp"

#include <algorithm>
#include <functional>
#include <new>
#include <span>
#include <stdexcept>
#include <utility>

#include "quintet/detail/btree/splice.hpp"

namespace quintet::python {

namespace btree = detail::btree;

namespace {

/// A stable merge sort. Unlike `std::stable_sort`, it stays in bounds if `less` contradicts itself.
template <class T, class Less>
void merge_sort(std::span<T> items, std::span<T> scratch, const Less& less) {
  if (items.size() < 2) return;
  const std::span<T> low = items.first(items.size() / 2);
  const std::span<T> high = items.subspan(low.size());
  merge_sort(low, scratch, less);
  merge_sort(high, scratch, less);
  if (!less(high.front(), low.back())) return;
  const auto end =
      std::merge(low.begin(), low.end(), high.begin(), high.end(), scratch.begin(), less);
  std::copy(scratch.begin(), end, items.begin());
}

/// The family of all the probes, or `kNoFamily` if they differ.
unsigned shared_family(std::span<const Probe> probes) {
  const auto family = [](const Probe& probe) { return probe.head.family; };
  const bool differ =
      std::ranges::adjacent_find(probes, std::not_equal_to(), family) != probes.end();
  return probes.empty() || differ ? kNoFamily : family(probes.front());
}

/// What is sorted in place of a probe, which is twice as large.
struct HeadAndIndex {
  std::uint64_t head;
  std::size_t index;
};

std::vector<HeadAndIndex> sorted_order(std::span<const Probe> probes) {
  const bool by_head = shared_family(probes) != kNoFamily;
  std::vector<HeadAndIndex> order(probes.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = {by_head ? probes[i].head.bits : 0, i};
  std::vector<HeadAndIndex> scratch(order.size());
  merge_sort(std::span(order), std::span(scratch), [&](HeadAndIndex a, HeadAndIndex b) {
    if (a.head != b.head) return a.head < b.head;
    if (by_head && probes[a.index].head.is_whole) return false;
    return precedes(probes[a.index].key.ptr(), probes[b.index].key.ptr());
  });
  return order;
}

}  // namespace

Entry::Entry(const Probe& probe, nb::handle value)
    : head_(probe.head.bits), at_(reinterpret_cast<char*>(probe.item.ptr())) {
  if (value.is_valid() || !probe.key.is(probe.item)) {
    void* memory = PyMem_Malloc(sizeof(Record));
    if (memory == nullptr) throw std::bad_alloc();
    new (memory) Record{Py_NewRef(probe.key.ptr()), probe.item.ptr(),
                        Py_NewRef(value.is_valid() ? value.ptr() : Py_None), probe.hash};
    at_ = static_cast<char*>(memory) + 1;
  }
  probe.item.inc_ref();
}

void Entry::release() const noexcept {
  if (!has_record()) return Py_DecRef(object());
  const Record held = record();
  PyMem_Free(&record());
  for (PyObject* part : {held.key, held.item, held.value}) Py_DECREF(part);
}

int Entry::traverse(visitproc visit, void* arg) const {
  Py_VISIT(item());
  if (!has_record()) return 0;
  Py_VISIT(record().key);
  Py_VISIT(record().value);
  return 0;
}

nb::object Entry::exchange_value(nb::handle value) const {
  if (!has_record()) throw std::logic_error("only a dictionary has values");
  return nb::steal(std::exchange(record().value, Py_NewRef(value.ptr())));
}

/// Tells the B-tree which entries come before one side of a probe's ties.
class SortedTree::Search {
 public:
  Search(const SortedTree& tree, const Probe& probe, Side side)
      : tree_(tree),
        probe_(probe),
        version_(tree.version_),
        passes_ties_(side == Side::right),
        by_head_(probe.head.family == tree.family_ && tree.family_ != kNoFamily) {}

  bool operator()(const Entry& entry) const {
    if (by_head_ && entry.head() != probe_.head.bits) return entry.head() < probe_.head.bits;
    return is_exact() ? passes_ties_ : (*this)(*entry.key());
  }

  bool operator()(PyObject& key) const {
    // An item ties with itself, even if it has no `<`, as a dictionary's only key need not.
    if (&key == probe_.item.ptr() && probe_.key.is(probe_.item)) return passes_ties_;
    return holding(&key, [&] {
      return passes_ties_ ? !precedes(probe_.key.ptr(), &key) : precedes(&key, probe_.key.ptr());
    });
  }

  /// Requires: the entry's key ties with the probe's.
  [[nodiscard]] bool has_equal_item(const Entry& entry) const {
    if (is_exact() && !tree_.key_function_.is_valid()) return true;
    if (entry.hash() != probe_.hash && entry.hash() != kNoHash) return false;
    PyObject* item = entry.item();
    return holding(item, [&] { return compare(item, probe_.item.ptr(), Py_EQ); });
  }

  unsigned search(btree::Leaf<Layout>& leaf) const {
    return search(leaf.slots(), leaf.count, [](const Entry& entry) { return entry; });
  }

  unsigned search(btree::Inner<Layout>& inner) const {
    return search(inner.firsts, inner.count, [](const auto& first) { return first.key(); });
  }

 private:
  static constexpr unsigned kCapacity = Layout::kLeafCapacity;
  static_assert(kCapacity == Layout::kInnerCapacity);

  /// Whether the heads alone decide every comparison with the probe.
  [[nodiscard]] bool is_exact() const { return by_head_ && probe_.head.is_whole; }

  /// Runs a comparison, during which `object` stays alive even if it is taken out of the tree.
  template <class Comparison>
  bool holding(PyObject* object, Comparison comparison) const {
    nb::object held = nb::borrow(object);
    const bool result = comparison();
    held.reset();
    if (tree_.version_ != version_) {
      throw std::runtime_error("sorted container changed during a comparison");
    }
    return result;
  }

  /// Narrows a node down by the heads, and compares objects only where those tie.
  template <class Item, class EntryOf>
  unsigned search(Item* items, unsigned count, EntryOf entry_of) const {
    const std::uint64_t head = probe_.head.bits;
    const auto last_up_to = [&](std::uint64_t limit) {
      return btree::search_without_branches<kCapacity>(
          items, count, [&](const Item& item) { return entry_of(item).head() <= limit; });
    };
    const auto last_below = [&] { return head == 0 ? 0 : last_up_to(head - 1); };
    unsigned low = 0;
    unsigned high = count - 1;
    if (by_head_) {
      if (is_exact()) return passes_ties_ ? last_up_to(head) : last_below();
      high = last_up_to(head);
      if (entry_of(items[high]).head() != head) return high;
      low = last_below();
    }
    const auto key_at = [&](unsigned i) -> PyObject& { return *entry_of(items[i]).key(); };
    return btree::search_fetching_ahead(low, high - low + 1, key_at, std::cref(*this));
  }

  const SortedTree& tree_;
  const Probe& probe_;
  std::uint64_t version_;
  bool passes_ties_;
  bool by_head_;
};

void SortedTree::reset(nb::object key_function) noexcept {
  Tree old({}, {});
  old.take_nodes(tree_);
  std::swap(key_function_, key_function);
  ++version_;
  for (Cursor at = Cursor::begin(old); !at.is_end(); at.advance()) at.slot->release();
}

int SortedTree::traverse(visitproc visit, void* arg) const {
  Py_VISIT(key_function_.ptr());
  for (Cursor at = Cursor::begin(tree_); !at.is_end(); at.advance()) {
    if (const int result = at.slot->traverse(visit, arg)) return result;
  }
  return 0;
}

Probe SortedTree::probe(nb::handle item, Py_hash_t hash) const {
  if (!key_function_.is_valid()) return {item, nb::borrow(item), head_of(item.ptr()), hash};
  const nb::object function = key_function_;  // The call may take it out of the tree.
  nb::object key = function(item);
  const Head head = head_of(key.ptr());
  return {item, std::move(key), head, hash};
}

Py_ssize_t SortedTree::bisect(const Probe& probe, Side side) const {
  return static_cast<Py_ssize_t>(btree::count_before(tree_, Search(*this, probe, side)));
}

std::optional<SortedTree::Cursor> SortedTree::find(const Probe& probe) const {
  return find_from(Cursor::from(btree::descend(tree_, Search(*this, probe, Side::left))), probe);
}

std::optional<SortedTree::Cursor> SortedTree::find_from(Cursor cursor, const Probe& probe) const {
  const Search ties(*this, probe, Side::right);
  for (; !cursor.is_end() && ties(*cursor.slot); cursor.advance()) {
    if (ties.has_equal_item(*cursor.slot)) return cursor;
  }
  return std::nullopt;
}

SortedTree::Cursor SortedTree::at(Py_ssize_t rank) const {
  if (rank == size() - 1) return Cursor::at(tree_.last, tree_.last->count - 1);
  return btree::cursor_at_rank(tree_, rank);
}

void SortedTree::admit(unsigned family) noexcept {
  family_ = size() == 0 || family == family_ ? family : kNoFamily;
  ++version_;
}

void SortedTree::insert_at(Path& path, const Probe& probe, nb::handle value) {
  // Comparisons that contradict each other can lead to the front of a later leaf. Inserting there
  // would leave the parent with a copy of an entry that is no longer first, and soon a freed one.
  if (path.end.index == 0 && path.end.node != tree_.first) path.end.index = 1;
  admit(probe.head.family);
  btree::insert(tree_, path, [&](Entry* slot) { std::construct_at(slot, probe, value); });
}

void SortedTree::insert(const Probe& probe, nb::handle value) {
  const Search search(*this, probe, Side::right);
  Path path;
  if (size() > 0 && search(btree::last_key(tree_))) {
    btree::locate_end(tree_, btree::End::kBack, path);
  } else {
    path.end = btree::descend(tree_, search, path.recorder());
  }
  insert_at(path, probe, value);
}

void SortedTree::insert_unique(const Probe& probe, nb::handle value) {
  Path path;
  path.end = btree::descend(tree_, Search(*this, probe, Side::left), path.recorder());
  const Cursor next = Cursor::from(path.end);
  if (next.is_end() || !Search(*this, probe, Side::right)(*next.slot)) {
    return insert_at(path, probe, value);
  }
  const std::optional<Cursor> found = find_from(next, probe);
  if (!found) return insert(probe, value);
  if (value.is_valid()) found->slot->exchange_value(value).reset();
}

void SortedTree::insert_all(const nb::tuple& items, nb::handle values, bool unique) {
  std::vector<Probe> probes;
  probes.reserve(items.size());
  for (const nb::handle item : items) {
    probes.push_back(probe(item, unique ? hash_of(item) : kNoHash));
  }
  const std::vector<HeadAndIndex> order = sorted_order(probes);
  const auto value_at = [&](std::size_t index) -> nb::handle {
    return values.is_valid() ? PyTuple_GET_ITEM(values.ptr(), index) : nullptr;
  };
  const bool was_empty = size() == 0;
  for (const auto [head, index] : order) {
    if (was_empty) {
      // Appending runs no Python code, so the tree holds only what this loop has put there.
      Path path;
      path.end = {nullptr, 0};
      if (size() > 0) btree::locate_end(tree_, btree::End::kBack, path);
      insert_at(path, probes[index], value_at(index));
    } else if (unique) {
      insert_unique(probes[index], value_at(index));
    } else {
      insert(probes[index], value_at(index));
    }
  }
}

void SortedTree::erase(Cursor cursor) noexcept {
  const Entry entry = *cursor.slot;
  Path path;
  btree::locate_cursor(tree_, cursor, path);
  btree::erase(tree_, path);
  ++version_;
  entry.release();
}

void SortedTree::erase(Ranks ranks) {
  if (ranks.count == 0) return;
  if (ranks.step > 0) ranks = ranks.reversed();
  std::vector<Entry> erased;
  erased.reserve(ranks.count);
  for (Py_ssize_t i = 0; i < ranks.count; ++i) {
    Path path;
    btree::locate_rank(tree_, ranks.first + i * ranks.step, path);
    erased.push_back(*path.slot());
    btree::erase(tree_, path);
  }
  ++version_;
  for (const Entry& entry : erased) entry.release();
}

void SortedTree::split(Py_ssize_t count, SortedTree& rest) {
  rest.admit(family_);
  ++version_;
  btree::SpareNodes<Layout> spare(tree_);
  btree::cut_at_rank(tree_, count, rest.tree_, spare);
}

void SortedTree::join(SortedTree& other, btree::End end) {
  if (other.size() == 0) return;
  admit(other.family_);
  ++other.version_;
  btree::join(tree_, end, other.tree_);
}

}  // namespace quintet::python
