// Long random mixes of every operation, against std::set and std::map.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "check/random.hpp"
#include "tree/engine/ordered_support.hpp"

namespace quintet::test {
namespace {

template <class Container, class Model>
class ModelRun {
 public:
  ModelRun(std::uint64_t seed, int keys) : random_(seed), keys_(keys) {}

  void run(int steps) {
    constexpr std::array kOperations{
        &ModelRun::insert,          &ModelRun::insert_run,    &ModelRun::erase,
        &ModelRun::erase_range,     &ModelRun::look_up,       &ModelRun::split_and_join,
        &ModelRun::cut_an_end,      &ModelRun::join_stranger, &ModelRun::extract_range,
        &ModelRun::set_algebra,     &ModelRun::move_a_node,   &ModelRun::copy_and_move,
        &ModelRun::shatter_and_join};
    for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
      const std::size_t operation = random_.below(kOperations.size());
      SCOPED_TRACE("step " + std::to_string(step) + ", operation " + std::to_string(operation));
      (this->*kOperations[operation])();
      expect_same(subject_, model_);
    }
    subject_.clear();
    EXPECT_EQ(arena_.bytes, 0);
  }

 private:
  using Key = typename Model::key_type;
  using Value = typename Model::value_type;
  using Allocator = typename Container::allocator_type;
  static constexpr bool kIsMap = !std::is_same_v<Key, Value>;

  static Key key_for(int number) {
    if constexpr (std::is_same_v<Key, std::string>) {
      return std::to_string(1'000'000 + number) + (number % 2 == 0 ? "" : ", kept on the heap");
    } else {
      return number;
    }
  }

  static const Key& key_of(const Value& value) {
    if constexpr (kIsMap) {
      return value.first;
    } else {
      return value;  // NOLINT(bugprone-return-const-ref-from-parameter)
    }
  }

  Value value_for(int number) {
    if constexpr (kIsMap) {
      return {key_for(number), random_.below(1000)};
    } else {
      return key_for(number);
    }
  }

  int any_number() { return random_.below(keys_); }
  Key any_key() { return key_for(any_number()); }
  std::size_t any_rank() { return random_.below(model_.size() + 1); }
  auto model_at(std::size_t rank) { return std::next(model_.begin(), rank); }

  /// As likely to be of one order of magnitude as of another.
  int any_length() { return random_.below(1 + (keys_ >> random_.below(10))); }

  Model any_model(int from, int span) {
    Model model;
    for (int i = any_length(); i > 0; --i) model.insert(value_for(from + random_.below(span)));
    return model;
  }

  /// Built in order, with full nodes, or at random.
  Container container_of(const Model& model) {
    std::vector<const Value*> values;
    values.reserve(model.size());
    for (const Value& value : model) values.push_back(&value);
    if (random_.chance(0.5)) return Container(model.begin(), model.end(), Allocator(arena_));
    random_.shuffle(values);
    Container container{Allocator(arena_)};
    for (const Value* value : values) container.insert(*value);
    return container;
  }

  static void expect_same(const Container& container, const Model& model) {
    detail::Inspector::check(container);
    ASSERT_EQ(container.size(), model.size());
    ASSERT_TRUE(std::equal(container.begin(), container.end(), model.begin(), model.end()));
  }

  void expect_same_place(typename Container::iterator at, typename Model::iterator expected) {
    ASSERT_TRUE(expected == model_.end() ? at == subject_.end()
                                         : at != subject_.end() && *at == *expected);
  }

  void insert_one(const Value& value) {
    const auto [at, inserted] = subject_.insert(value);
    const auto expected = model_.insert(value);
    ASSERT_EQ(inserted, expected.second);
    expect_same_place(at, expected.first);
  }

  void insert() {
    for (int i = any_length(); i >= 0; --i) insert_one(value_for(any_number()));
  }

  void insert_run() {
    const int direction = random_.chance(0.5) ? 1 : -1;
    for (int i = any_length(), number = any_number(); i > 0; --i, number += direction) {
      insert_one(value_for(number));
    }
  }

  void erase() {
    for (int i = any_length(); i >= 0; --i) {
      const Key key = any_key();
      if (random_.chance(0.5)) {
        ASSERT_EQ(subject_.erase(key), model_.erase(key));
      } else if (const auto at = model_.lower_bound(key); at != model_.end()) {
        expect_same_place(subject_.erase(subject_.lower_bound(key)), model_.erase(at));
      }
    }
  }

  void erase_range() {
    const std::size_t from = any_rank();
    const std::size_t to = std::min<std::size_t>(from + any_length(), model_.size());
    expect_same_place(subject_.erase(subject_.nth(from), subject_.nth(to)),
                      model_.erase(model_at(from), model_at(to)));
  }

  void look_up() {
    for (int i = 0; i < 8; ++i) {
      const Key key = any_key();
      expect_same_place(subject_.find(key), model_.find(key));
      expect_same_place(subject_.lower_bound(key), model_.lower_bound(key));
      expect_same_place(subject_.upper_bound(key), model_.upper_bound(key));
      ASSERT_EQ(subject_.count(key), model_.count(key));
      const std::size_t rank = std::distance(model_.begin(), model_.lower_bound(key));
      ASSERT_EQ(subject_.rank(key), rank);
      ASSERT_EQ(subject_.index_of(subject_.lower_bound(key)), rank);
      expect_same_place(subject_.nth(rank), model_.lower_bound(key));
    }
    ASSERT_TRUE(std::equal(subject_.rbegin(), subject_.rend(), model_.rbegin(), model_.rend()));
  }

  /// Splits both sides alike, by key or by count.
  std::pair<Container, Model> split() {
    const bool by_key = random_.chance(0.5);
    const Key key = any_key();
    const std::size_t rank = any_rank();
    const auto boundary = by_key ? model_.upper_bound(key) : model_at(rank);
    std::pair rest(by_key ? subject_.split(key) : subject_.split_at(rank),
                   Model(boundary, model_.end()));
    model_.erase(boundary, model_.end());
    expect_same(subject_, model_);
    expect_same(rest.first, rest.second);
    return rest;
  }

  void join(Container& other, Model& other_model) {
    if (random_.chance(0.5)) subject_.swap(other);
    subject_.join(std::move(other));
    model_.merge(other_model);
    expect_same(other, {});  // NOLINT(bugprone-use-after-move)
  }

  void split_and_join() {
    auto [rest, rest_model] = split();
    join(rest, rest_model);
  }

  void cut_an_end() {
    auto [rest, rest_model] = split();
    if (rest.size() < subject_.size()) return;
    subject_.swap(rest);
    model_.swap(rest_model);
  }

  /// Joins spines that were never one.
  void join_stranger() {
    const int boundary = any_number();
    subject_.split(key_for(boundary));
    model_.erase(model_.upper_bound(key_for(boundary)), model_.end());
    Model other_model = any_model(boundary + 1, keys_ - boundary);
    Container other = container_of(other_model);
    join(other, other_model);
  }

  /// Drops a little between every two pieces, so that each seam is thin on both sides.
  void shatter_and_join() {
    Container remaining = subject_.split_at(0);
    while (!remaining.empty()) {
      Container later = remaining.split_at(1 + any_length());
      subject_.join(std::move(remaining));
      detail::Inspector::check(subject_);
      remaining = later.split_at(random_.below(1 + any_length() / 4));
      for (const Value& dropped : later) model_.erase(key_of(dropped));
    }
  }

  void extract_range() {
    const int low = any_number();
    const int high = low + any_length();
    const auto first = model_.lower_bound(key_for(low));
    const auto last = model_.lower_bound(key_for(high));
    expect_same(random_.chance(0.5) ? subject_.extract_range(key_for(low), key_for(high))
                                    : subject_.extract(subject_.lower_bound(key_for(low)),
                                                       subject_.lower_bound(key_for(high))),
                Model(first, last));
    model_.erase(first, last);
  }

  void set_algebra() {
    Model other_model = any_model(0, keys_);
    Container other = container_of(other_model);
    if (random_.chance(0.2)) {
      subject_.swap(other);
      model_.swap(other_model);
    }
    const auto is_shared = [&](const Value& value) { return other_model.contains(key_of(value)); };
    switch (random_.below(8)) {
      case 0:
        subject_.intersect(other);
        std::erase_if(model_, std::not_fn(is_shared));
        break;
      case 1:
        subject_.subtract(other);
        std::erase_if(model_, is_shared);
        break;
      case 2:
        ASSERT_EQ(erase_if(subject_, is_shared), std::erase_if(model_, is_shared));
        break;
      case 3:
        subject_.merge(other);
        model_.merge(other_model);
        break;
      case 4:
        subject_.unite(other);
        model_.insert(other_model.begin(), other_model.end());
        break;
      default:
        subject_.unite(std::move(other));
        model_.merge(other_model);
        other_model.clear();
    }
    expect_same(other, other_model);  // NOLINT(bugprone-use-after-move)
  }

  void move_a_node() {
    const Key key = any_key();
    auto node = subject_.extract(key);
    ASSERT_EQ(node.empty(), !model_.contains(key));
    detail::Inspector::check(subject_);
    ASSERT_EQ(subject_.insert(std::move(node)).inserted, model_.contains(key));
  }

  void copy_and_move() {
    if (random_.chance(0.7)) return;
    Container copy = subject_;
    ASSERT_TRUE(copy == subject_);
    subject_ = std::move(copy);
  }

  check::Random random_;
  int keys_;
  Arena arena_;
  Container subject_{Allocator(arena_)};
  Model model_;
};

template <class Container, class Model>
void run_model(int keys, int steps) {
  ModelRun<Container, Model>(1, 30).run(2000);
  ModelRun<Container, Model>(2, keys).run(steps);
}

TEST(OrderedModel, SetWithTinyNodes) {
  run_model<ArenaSet<std::int64_t, TinyLess>, std::set<std::int64_t>>(1500, 8000);
}

TEST(OrderedModel, SetWithDefaultNodes) {
  using Set = ArenaSet<std::int64_t, std::less<>>;
  run_model<Set, std::set<std::int64_t>>(20'000, 600);
}

TEST(OrderedModel, StringMapWithTinyNodes) {
  run_model<ArenaMap<std::string, int, TinyLess>, std::map<std::string, int>>(600, 3000);
}

TEST(OrderedModel, StringMapWithDefaultNodes) {
  run_model<ArenaMap<std::string, int, std::less<>>, std::map<std::string, int>>(6000, 400);
}

}  // namespace
}  // namespace quintet::test
