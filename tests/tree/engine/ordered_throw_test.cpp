// Every operation, with a throw at each comparison, allocation and copy in turn.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "tree/engine/ordered_support.hpp"

namespace quintet::test {
namespace {

/// A key whose construction can throw, and which counts its instances. One whose move can throw
/// too is stored boxed.
template <bool kMoveThrows>
struct Fragile {
  static inline int alive = 0;

  Fragile(int value) : number(value) {
    Fuse::tick();
    ++alive;
  }
  Fragile(const Fragile& other) : Fragile(other.number) {}
  // NOLINTNEXTLINE(performance-noexcept-move-constructor)
  Fragile(Fragile&& other) noexcept(!kMoveThrows) : number(other.number) {
    if constexpr (kMoveThrows) Fuse::tick();
    other.number = -1;
    ++alive;
  }
  ~Fragile() { --alive; }
  bool operator<(const Fragile& other) const { return number < other.number; }

  int number;
};

using Numbers = std::vector<int>;

Numbers numbers(int from, int to, int step) {
  Numbers result;
  for (int number = from; number < to; number += step) result.push_back(number);
  return result;
}

enum class Promise {
  kUnchanged,
  kKeepsOwn,   ///< The first container loses nothing.
  kLosesNone,  ///< Every key is in one of the two.
  kKeepsRest,  ///< The first container loses only keys that the second has.
};

template <class Key>
class Injection {
 public:
  using Set = ArenaSet<Key, TinyLess>;
  using Operation = std::function<void(Set&, Set&)>;

  /// Runs `operation` on fresh sets with the throw one point later each time, until it completes.
  static void expect(const char* name, Promise promise, const Numbers& mine, const Numbers& theirs,
                     const Operation& operation, bool same_arena = true) {
    for (int point = 0; !testing::Test::HasFailure(); ++point) {
      SCOPED_TRACE(std::string(name) + ", point " + std::to_string(point));
      Arena arena;
      Arena other_arena;
      bool threw = false;
      {
        Set a(mine.begin(), mine.end(), ArenaAllocator<Key>(arena));
        Set b(theirs.begin(), theirs.end(), ArenaAllocator<Key>(same_arena ? arena : other_arena));
        Fuse::remaining = point;
        try {
          operation(a, b);
        } catch (const InjectedFault&) {
          threw = true;
        }
        Fuse::remaining = -1;
        const Numbers a_now = contents(a);
        const Numbers b_now = contents(b);
        EXPECT_TRUE(!threw || is_kept(promise, mine, theirs, a_now, b_now));
      }
      EXPECT_TRUE(arena.bytes == 0 && other_arena.bytes == 0 && Key::alive == 0) << "a leak";
      if (threw) continue;
      EXPECT_GT(point, 0) << "nothing could throw";
      return;
    }
  }

 private:
  static Numbers contents(const Set& set) {
    detail::Inspector::check(set);
    Numbers result;
    for (const Key& key : set) result.push_back(key.number);
    EXPECT_TRUE(std::ranges::adjacent_find(result, std::greater_equal()) == result.end());
    return result;
  }

  static Numbers both(const Numbers& a, const Numbers& b) {
    Numbers result;
    std::ranges::set_union(a, b, std::back_inserter(result));
    return result;
  }

  static bool is_kept(Promise promise, const Numbers& a, const Numbers& b, const Numbers& a_now,
                      const Numbers& b_now) {
    if (promise == Promise::kUnchanged) return a_now == a && b_now == b;
    if (promise == Promise::kKeepsOwn) return std::ranges::includes(a_now, a) && b_now == b;
    return both(a_now, b_now) == both(a, b) && (promise == Promise::kLosesNone || b_now == b);
  }
};

template <class Key>
void inject_into_single_changes() {
  using Set = typename Injection<Key>::Set;
  const auto expect = [](const char* name, const typename Injection<Key>::Operation& operation) {
    // 256 keys fill three levels exactly, so that one more splits every one of them.
    for (const int size : {3, 30, 256}) {
      Injection<Key>::expect(name, Promise::kUnchanged, numbers(0, 2 * size, 2), {}, operation);
    }
  };
  for (const int at : {-1, 3, 4, 57, 999}) {
    expect("emplace", [=](Set& a, Set&) { a.emplace(at); });
    expect("insert a copy", [=](Set& a, Set&) {
      const Key key(at);
      a.insert(key);
    });
    expect("erase", [=](Set& a, Set&) { a.erase(Key(at)); });
    expect("erase a range", [=](Set& a, Set&) { a.erase(a.lower_bound(at), a.end()); });
    expect("extract", [=](Set& a, Set&) { a.extract(Key(at)); });
    expect("split", [=](Set& a, Set&) { a.split(at); });
    expect("extract_range", [=](Set& a, Set&) { a.extract_range(at, at + 100); });
  }
  expect("split_at", [](Set& a, Set&) { a.split_at(2); });
  expect("copy", [](Set& a, Set& b) { b = a; });
}

template <class Key>
void inject_into_pairs() {
  using Set = typename Injection<Key>::Set;
  constexpr auto kExpect = &Injection<Key>::expect;
  const auto join = [](Set& a, Set& b) { a.join(std::move(b)); };
  const auto unite = [](Set& a, Set& b) { a.unite(std::move(b)); };
  const Numbers large = numbers(0, 512, 2);
  for (const int size : {1, 5, 32, 256}) {
    kExpect("join", Promise::kUnchanged, large, numbers(600, 600 + size, 1), join, true);
    kExpect("join", Promise::kUnchanged, numbers(600, 600 + size, 1), large, join, true);
  }
  kExpect("join across arenas", Promise::kLosesNone, large, numbers(600, 630, 1), join, false);
  kExpect(
      "move across arenas", Promise::kLosesNone, {}, numbers(0, 30, 1),
      [](Set& a, Set& b) { a = std::move(b); }, false);
  kExpect(
      "move-construct across arenas", Promise::kUnchanged, {}, numbers(0, 30, 1),
      [](Set& a, Set& b) { const Set moved(std::move(b), a.get_allocator()); }, false);

  const Numbers small = numbers(5, 200, 33);
  const Numbers medium = numbers(0, 90, 3);
  const std::pair<Numbers, Numbers> pairs[] = {
      {large, small}, {small, large}, {medium, numbers(0, 80, 2)}};
  for (const auto& [mine, theirs] : pairs) {
    const auto expect = [&mine = mine, &theirs = theirs](const char* name, Promise promise,
                                                         auto operation) {
      kExpect(name, promise, mine, theirs, operation, true);
    };
    expect("unite", Promise::kLosesNone, unite);
    expect("unite a copy", Promise::kKeepsOwn, [](Set& a, Set& b) { a.unite(b); });
    expect("intersect", Promise::kUnchanged, [](Set& a, Set& b) { a.intersect(b); });
    expect("subtract", Promise::kKeepsRest, [](Set& a, Set& b) { a.subtract(b); });
  }
  kExpect("unite across arenas", Promise::kLosesNone, medium, small, unite, false);
  kExpect("merge", Promise::kLosesNone, medium, small, [](Set& a, Set& b) { a.merge(b); }, true);
  const Numbers partly_sorted{1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 0, 10};
  kExpect(
      "insert a range", Promise::kKeepsOwn, {}, {},
      [&](Set& a, Set&) { a.insert(partly_sorted.begin(), partly_sorted.end()); }, true);
}

TEST(OrderedThrow, KeysInLeaves) {
  inject_into_single_changes<Fragile<false>>();
  inject_into_pairs<Fragile<false>>();
}

TEST(OrderedThrow, BoxedKeys) {
  inject_into_single_changes<Fragile<true>>();
  inject_into_pairs<Fragile<true>>();
}

TEST(OrderedThrow, UnionOfPlainKeys) {
  using Set = ArenaSet<std::int64_t, TinyLess>;
  const Numbers mine = numbers(0, 80, 2);
  const Numbers theirs = numbers(0, 120, 3);
  Arena arena;
  Set a(mine.begin(), mine.end(), ArenaAllocator<std::int64_t>(arena));
  Set b(theirs.begin(), theirs.end(), ArenaAllocator<std::int64_t>(arena));
  const std::ptrdiff_t bytes = arena.bytes;
  // NOLINTNEXTLINE(bugprone-use-after-move): an attempt that throws must leave it as it was.
  for (int point = 0; !b.empty(); ++point) {
    ASSERT_TRUE(std::ranges::equal(a, mine) && std::ranges::equal(b, theirs)) << point;
    ASSERT_EQ(arena.bytes, bytes);
    Fuse::remaining = point;
    try {
      a.unite(std::move(b));  // NOLINT(bugprone-use-after-move)
    } catch (const InjectedFault&) {
      continue;
    }
    Fuse::remaining = -1;
    EXPECT_GT(point, 100);
  }
  EXPECT_EQ(a.size(), 66U);
}

TEST(OrderedThrow, AnInsertThatCannotAllocateLeavesItsArgument) {
  using Key = Fragile<false>;
  const Numbers full = numbers(0, 4, 1);
  Arena arena;
  ArenaSet<Key, TinyLess> set(full.begin(), full.end(), ArenaAllocator<Key>(arena));
  Key key(9);
  Fuse::remaining = 3;  // After two comparisons and the new leaf: the new root.
  EXPECT_THROW(set.insert(std::move(key)), InjectedFault);
  EXPECT_EQ(key.number, 9);  // NOLINT(bugprone-use-after-move)
}

}  // namespace
}  // namespace quintet::test
