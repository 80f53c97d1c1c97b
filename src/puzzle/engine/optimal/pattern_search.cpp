#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "puzzle/engine/optimal/block_search.hpp"
#include "puzzle/engine/optimal/view_chooser.hpp"

namespace quintet::puzzle {
namespace {

constexpr std::array kFirstViews{0, 1};
/// A node of the sample's width costs as much as a thousand of the search.
constexpr std::uint64_t kNodesForSampleWidth = 60'000;
constexpr std::uint64_t kNarrowestSample = 4;
constexpr std::uint64_t kWidestSample = 256;

class PatternSearch final : public Search {
 public:
  PatternSearch(const Position& position, const TableSet& tables)
      : tables_(tables), heuristic_(tables, kFirstViews) {
    std::ranges::copy(position.homes, root_.homes.begin());
    root_.state = tables.filter().start(position.blank);
    for (const Group& group : tables.groups()) starts_.push_back(group.locate(position));
    if (tables.views().size() > kFirstViews.size()) {
      chooser_ = std::make_shared<ViewChooser>(position, tables, starts_);
    }
    use_views(kFirstViews);
  }

  [[nodiscard]] std::unique_ptr<Search> clone() const override {
    return std::make_unique<PatternSearch>(*this);
  }

  [[nodiscard]] int estimate() const override {
    int largest = 0;
    for (const std::vector<int>& view : tables_.views()) {
      int sum = 0;
      for (const int group : view) sum += starts_[group].distance;
      largest = std::max(largest, sum);
    }
    return largest;
  }

  void focus(const Path& prefix, int length, std::uint64_t nodes) override {
    if (!chooser_) return;
    const auto width = std::clamp(nodes / kNodesForSampleWidth, kNarrowestSample, kWidestSample);
    use_views(chooser_->choose(prefix, length, width));
  }

  std::array<int, kMoveCount> spares_after(const Path& prefix, int length) override {
    std::array<int, kMoveCount> spares{kCutOff, kCutOff, kCutOff, kCutOff};
    const std::optional<SearchNode> parent = follow(prefix, length);
    for (Move move = 0; parent && move < kMoveCount; ++move) {
      if (SearchNode node = *parent; try_move(node, move)) {
        const auto of_views = std::span(node.spare).first(heuristic_.views());
        spares[move] = static_cast<std::uint8_t>(std::ranges::min(of_views));
      }
    }
    return spares;
  }

  std::optional<Reached> complete(const Path& prefix, int length, const Stop& stop,
                                  std::uint64_t& nodes) override {
    // A node remembers only its first moves. The rest are found by searching again from there,
    // which costs little so deep in the tree.
    const Stop never = [] { return false; };
    for (Path path = prefix; const std::optional<SearchNode> start = follow(path, length);) {
      if (std::ssize(path) == length) return Reached{std::move(path), true};
      const unsigned depth = length - static_cast<unsigned>(path.size());
      const auto trail =
          block_search_(heuristic_, *start, depth, path == prefix ? stop : never, nodes);
      if (!trail) break;
      for (unsigned step = 0; step < std::min(trail->depth, kTrailMoves); ++step) {
        path.push_back((trail->moves >> (2 * step)) % kMoveCount);
      }
      if (trail->depth < depth) return Reached{std::move(path), false};
    }
    return std::nullopt;
  }

 private:
  void use_views(std::span<const int> views) {
    heuristic_ = Heuristic(tables_, views);
    sums_ = {};
    GroupState* state = root_.groups.data();
    for (std::size_t view = 0; view < views.size(); ++view) {
      for (const int group : tables_.views()[views[view]]) {
        *state++ = starts_[group].state;
        sums_[view] += starts_[group].distance;
      }
    }
  }

  /// Makes `move`, unless it is refused or cut off.
  bool try_move(SearchNode& node, Move move) const {
    const SearchNode parent = node;
    SearchChild child{&parent, heuristic_.filter().after(parent.state, move), {}};
    if (child.state == MoveFilter::kRefused) return false;
    const auto lookups = std::span(child.lookups).first(heuristic_.views());
    for (unsigned view = 0; view < lookups.size(); ++view) {
      lookups[view].prepare(heuristic_, parent, child.state, view);
      lookups[view].request();
    }
    if (!std::ranges::all_of(lookups, &Lookup::receive)) return false;
    child.write_to(node, heuristic_.views());
    return true;
  }

  /// Nothing if `path` is refused or cut off.
  [[nodiscard]] std::optional<SearchNode> follow(const Path& path, int length) const {
    SearchNode node = root_;
    for (unsigned view = 0; view < heuristic_.views(); ++view) {
      node.spare[view] = static_cast<std::int8_t>((length - sums_[view]) / 2);
    }
    for (const Move move : path) {
      if (!try_move(node, move)) return std::nullopt;
    }
    node.trail = 0;
    node.depth = 0;
    return node;
  }

  SearchNode root_{};
  const TableSet& tables_;
  Heuristic heuristic_;
  std::vector<GroupStart> starts_;
  std::shared_ptr<const ViewChooser> chooser_;  ///< Only where there is a choice.
  BlockSearch* block_search_ = chosen_block_search();
  std::array<int, kMaxViews> sums_{};
};

}  // namespace

std::unique_ptr<Search> make_pattern_search(const Position& position, const TableSet& tables) {
  return std::make_unique<PatternSearch>(position, tables);
}

}  // namespace quintet::puzzle
