#include "puzzle/engine/fast/wide_beam.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace quintet::puzzle::fast {
namespace {

constexpr std::size_t kBuckets = 1024;
constexpr std::size_t kStatesBetweenPolls = 16'384;
/// How many children ahead a fingerprint is asked for.
constexpr std::size_t kLookAhead = 16;
constexpr std::uint64_t kBlurMask = 31;

std::uint64_t key_of(Appraisal::Name tile, int cell) {
  const std::uint64_t bits = (std::uint64_t{tile} << 8 | (cell + 1)) * 0x9e3779b97f4a7c15;
  return (bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9;
}

/// Which children of one level made the next, a bit for each parent and move. Since states keep
/// their order, that is enough to trace any of them back.
class Lineage {
 public:
  void begin_level(std::size_t parents) { levels_.emplace_back(parents * kMoveCount / 64 + 1); }
  void keep(std::uint32_t origin) {
    levels_.back()[origin / 64] |= std::uint64_t{1} << origin % 64;
  }

  /// The moves to the state at `index` in the last level.
  [[nodiscard]] Path path_to(std::size_t index) const {
    Path path(levels_.size());
    for (std::size_t depth = levels_.size(); depth-- > 0;) {
      const std::size_t origin = nth_bit(levels_[depth], index);
      path[depth] = origin % kMoveCount;
      index = origin / kMoveCount;
    }
    return path;
  }

 private:
  static std::size_t nth_bit(const std::vector<std::uint64_t>& words, std::size_t rank) {
    std::size_t word = 0;
    while (std::cmp_greater_equal(rank, std::popcount(words[word]))) {
      rank -= std::popcount(words[word++]);
    }
    std::uint64_t bits = words[word];
    for (; rank > 0; --rank) bits &= bits - 1;
    return 64 * word + std::countr_zero(bits);
  }

  std::vector<std::vector<std::uint64_t>> levels_;
};

template <std::size_t kCells>
class WideBeam {
 public:
  WideBeam(const Position& position, const Appraisal& appraisal, const WideBeamPlan& plan,
           const Control& control)
      : appraisal_(appraisal),
        plan_(plan),
        control_(control),
        steps_{-position.shape.columns, -1, 1, position.shape.columns},
        seen_(std::bit_ceil(8 * plan.width)) {
    const Shape shape = position.shape;
    State start{.hash = plan.seed * 0x94d049bb133111eb + 1,
                .blank = static_cast<std::uint8_t>(position.blank)};
    int distance = 0;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (Move move = 0; move < kMoveCount; ++move) {
        if (shape.neighbor(cell, move) >= 0) moves_from_[cell] |= static_cast<Move>(1 << move);
      }
      const int home = position.homes[cell];
      start.tiles[cell] = appraisal.name_of(home);
      if (cell == position.blank) continue;
      distance += std::abs(home / shape.columns - cell / shape.columns) +
                  std::abs(home % shape.columns - cell % shape.columns);
    }
    start.distance = static_cast<std::uint16_t>(distance);
    start.moves = moves_from_[position.blank];
    states_.reserve(plan.width);
    next_.reserve(plan.width);
    states_.push_back(start);
  }

  std::optional<Path> run(std::uint64_t& nodes) {
    if (states_[0].distance == 0) return Path();
    for (std::int64_t left = plan_.most_moves - 1; left >= 0 && !states_.empty(); --left) {
      nodes += states_.size();
      const std::span<Child> children = expand(left);
      lineage_.begin_level(states_.size());
      if (goal_) {
        lineage_.keep(*goal_);
        return lineage_.path_to(0);
      }
      bring_forth(best_of(children));
    }
    return std::nullopt;
  }

 private:
  struct State {
    std::uint64_t hash = 0;
    std::int32_t score = 0;
    std::uint16_t distance = 0;  ///< Manhattan.
    std::uint8_t blank = 0;
    std::uint8_t moves = 0;  ///< A bit for each that stays on the board and does not undo the last.
    std::array<Appraisal::Name, kCells> tiles{};
  };

  struct Child {
    std::uint64_t hash;
    std::int32_t score;
    std::uint32_t origin;  ///< The parent's index times kMoveCount, plus the move.
  };

  [[nodiscard]] int blur(std::uint64_t hash) const {
    return plan_.seed == 0 ? 0 : static_cast<int>(hash >> 20 & kBlurMask);
  }

  /// Scores the children. Gives none unless some could reach the goal in `moves_left` more moves.
  std::span<Child> expand(std::int64_t moves_left) {
    children_.resize(std::max(children_.size(), 3 * states_.size() + 1));
    std::size_t count = 0;
    bool has_hope = false;
    for (std::size_t index = 0; index < states_.size(); ++index) {
      if (index % kStatesBetweenPolls == 0) control_.throw_if_cancelled();
      const State& state = states_[index];
      for (unsigned moves = state.moves; moves != 0; moves &= moves - 1) {
        const int move = std::countr_zero(moves);
        const int edge = state.blank * kMoveCount + move;
        const int from = state.blank + steps_[move];
        const Appraisal::Name tile = state.tiles[from];
        const Appraisal::Effect& effect = appraisal_.effect(edge, tile);
        const int distance = state.distance + effect.steps;
        has_hope |= distance <= moves_left;
        const auto origin = static_cast<std::uint32_t>(index * kMoveCount + move);
        if (distance == 0) goal_ = origin;
        const std::uint64_t hash = state.hash + key_of(tile, state.blank) - key_of(tile, from);
        const int rise = effect.rise + appraisal_.pair_rise(edge, tile, effect, state.tiles.data());
        children_[count++] = {hash, state.score + rise + blur(hash) - blur(state.hash), origin};
      }
    }
    return std::span(children_).first(has_hope ? count : 0);
  }

  /// Moves the best `width` of `children` to the front, in their order.
  std::span<Child> best_of(std::span<Child> children) const {
    if (children.size() <= plan_.width) return children;
    std::int32_t lowest = std::numeric_limits<std::int32_t>::max();
    std::int32_t highest = std::numeric_limits<std::int32_t>::min();
    for (const Child& child : children) {
      lowest = std::min(lowest, child.score);
      highest = std::max(highest, child.score);
    }
    const auto shift = std::bit_width(static_cast<std::size_t>(highest - lowest) / kBuckets);
    std::array<std::uint32_t, kBuckets> histogram{};
    for (const Child& child : children) ++histogram[(child.score - lowest) >> shift];
    std::size_t room = plan_.width;
    int cut = 0;
    while (histogram[cut] <= room) room -= histogram[cut++];

    std::size_t kept = 0;
    for (const Child& child : children) {
      const int bucket = (child.score - lowest) >> shift;
      const int at_cut = static_cast<int>(bucket == cut) & static_cast<int>(room > 0);
      room -= at_cut;
      children[kept] = child;
      kept += static_cast<int>(bucket < cut) | at_cut;
    }
    return children.first(kept);
  }

  std::uint32_t& slot_of(const Child& child) {
    return seen_[child.hash >> 36 & (seen_.size() - 1)];
  }

  /// Makes the next states of those `children` that have not been seen lately.
  void bring_forth(std::span<Child> children) {
    std::size_t fresh = 0;
    for (std::size_t i = 0; i < children.size(); ++i) {
      __builtin_prefetch(&slot_of(children[std::min(i + kLookAhead, children.size() - 1)]));
      const auto fingerprint = static_cast<std::uint32_t>(children[i].hash >> 4);
      const bool is_new = std::exchange(slot_of(children[i]), fingerprint) != fingerprint;
      children[fresh] = children[i];
      fresh += is_new ? 1 : 0;
    }
    next_.clear();
    for (const Child& child : children.first(fresh)) {
      lineage_.keep(child.origin);
      const State& parent = states_[child.origin / kMoveCount];
      const Move move = child.origin % kMoveCount;
      const int from = parent.blank + steps_[move];
      const Appraisal::Name tile = parent.tiles[from];
      State& state = next_.emplace_back(parent);
      state.hash = child.hash;
      state.score = child.score;
      state.distance = static_cast<std::uint16_t>(
          parent.distance + appraisal_.effect(parent.blank * kMoveCount + move, tile).steps);
      state.blank = static_cast<std::uint8_t>(from);
      state.moves = static_cast<std::uint8_t>(moves_from_[from] & ~(1 << undoing(move)));
      state.tiles[parent.blank] = tile;
    }
    std::swap(states_, next_);
  }

  const Appraisal& appraisal_;
  WideBeamPlan plan_;
  const Control& control_;
  std::array<int, kMoveCount> steps_;
  std::array<std::uint8_t, kCells> moves_from_{};
  std::vector<State> states_;
  std::vector<State> next_;
  std::vector<Child> children_;
  std::vector<std::uint32_t> seen_;  ///< Fingerprints of recent boards, in a lossy hash table.
  Lineage lineage_;
  std::optional<std::uint32_t> goal_;  ///< Its origin, once it is a child.
};

}  // namespace

std::optional<Path> wide_beam_search(const Position& position, const Appraisal& appraisal,
                                     const WideBeamPlan& plan, const Control& control,
                                     std::uint64_t& nodes) {
  const int cells = position.shape.cells();
  if (cells <= 32) return WideBeam<32>(position, appraisal, plan, control).run(nodes);
  if (cells <= 64) return WideBeam<64>(position, appraisal, plan, control).run(nodes);
  return WideBeam<Appraisal::kMostCells>(position, appraisal, plan, control).run(nodes);
}

}  // namespace quintet::puzzle::fast
