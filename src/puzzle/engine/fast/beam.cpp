#include "puzzle/engine/fast/beam.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace quintet::puzzle::fast {
namespace {

constexpr int kHistoryMoves = 64;
constexpr int kPlainWeight = 2;
constexpr int kFavoredWeight = 2;
constexpr int kWantedWeight = 5;
constexpr int kConflictCost = 512;
constexpr int kConflictReach = 3;
/// Each step from the blank to a wanted tile costs this, to outweigh the disorder that it makes.
constexpr int kPullCost = 2048;

std::uint64_t placement_key(Cell tile, Cell cell) {
  const std::uint64_t bits = (static_cast<std::uint64_t>(tile) << 16 | cell) * 0x9e3779b97f4a7c15;
  return (bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9;
}

}  // namespace

Beam::Beam(Grid& grid, Effort effort, std::uint64_t seed, const Control& control)
    : grid_(grid),
      effort_(effort),
      work_left_(effort.work),
      seed_(seed << 32),
      control_(control),
      weights_(grid.size(), kPlainWeight),
      states_(effort.width + 2),
      children_(3 * effort.width + 5),
      seen_(std::bit_ceil(32 * static_cast<std::size_t>(effort.width) + 1024)),
      histogram_(std::bit_ceil(static_cast<std::size_t>(std::clamp(effort.width, 32, 1024)))) {}

void Beam::spend(std::size_t work) {
  nodes_ += work;
  work_left_ -= static_cast<std::int64_t>(work);
  if (work_left_ >= 0 || effort_.width < 2 * Effort::kLeastWidth) return;
  effort_ = {effort_.width / 2, effort_.work / 2};
  work_left_ = effort_.work;
}

void Beam::add_weights(int sign) {
  for (const Cell tile : objective_.favored) weights_[tile] += sign * kFavoredWeight;
  for (const Cell tile : objective_.wanted) weights_[tile] += sign * kWantedWeight;
}

// Weighs the nearby tiles that belong in the line through `cell`, as `tile` does, but on its other
// side: one of each such pair must step out of the line.
inline int Beam::conflicts(Cell tile, Cell cell, int step) const {
  const int line_bits = step == 1 ? ~(kStride - 1) : kStride - 1;
  if (((tile ^ cell) & line_bits) != 0) return 0;
  int weight = 0;
  for (const int side : {-step, step}) {
    Cell at = cell + side;
    for (int left = kConflictReach; left > 0 && !grid_.is_locked(at); --left, at += side) {
      const Cell other = grid_.tile_at(at);
      const int crossed = static_cast<int>(((other ^ cell) & line_bits) == 0) &
                          static_cast<int>((other < tile) == (side > 0));
      weight += crossed * std::max(weights_[tile], weights_[other]);
    }
  }
  return weight;
}

// Adds what depends on the blank's cell, as it will be once `moved` has slid out of `blank`.
inline void Beam::score_blank(State& state, Cell blank, Cell moved) const {
  state.transient = static_cast<int>(state.hash >> 20 & 63);  // Breaks ties.
  if (objective_.potential != nullptr)
    state.transient += kPlainWeight * objective_.potential->height(blank);
  if (!objective_.wanted.empty()) {
    int nearest = 2 * kStride;
    state.missing = 0;
    for (const Cell tile : objective_.wanted) {
      const Cell cell = tile == moved ? grid_.blank() : grid_.cell_of(tile);
      nearest = std::min(nearest, cell == tile ? nearest : steps_between(blank, cell));
      state.missing += cell == tile ? 0 : 1;
    }
    if (state.missing != 0) state.transient += kPullCost * nearest;
  }
  state.score += state.transient;
}

inline void Beam::go_to(History history) {
  const History differing = history ^ here_;
  if (differing == 0) return;
  const auto high = static_cast<std::uint64_t>(differing >> 64);
  const int same_bits = high != 0 ? std::countl_zero(high)
                                  : 64 + std::countl_zero(static_cast<std::uint64_t>(differing));
  const int moves = kHistoryMoves - same_bits / 2;
  History back = std::exchange(here_, history);
  for (int i = 0; i < moves; ++i, back >>= 2) grid_.try_step(-kSteps[latest_move(back)]);
  history <<= 2 * (kHistoryMoves - moves);
  for (int i = 0; i < moves; ++i, history <<= 2) grid_.try_step(kSteps[oldest_move(history)]);
}

inline void Beam::expand(const State& state, bool is_root) {
  const Cell to = grid_.blank();
  const Move back = undoing(latest_move(state.history));
#pragma GCC unroll 4
  for (Move move = 0; move < 4; ++move) {
    const Cell from = to + kSteps[move];
    if ((move == back && !is_root) || grid_.is_locked(from)) continue;
    if (objective_.potential != nullptr && !objective_.potential->covers(from)) continue;
    const Cell tile = grid_.tile_at(from);
    const int across = std::abs(kSteps[move]) == 1 ? kStride : 1;
    const int crossings = conflicts(tile, to, across) - conflicts(tile, from, across);
    State child{
        .history = state.history << 2 | move,
        .hash = state.hash + placement_key(tile, to) - placement_key(tile, from),
        .score = state.score - state.transient +
                 weights_[tile] * objective_.costs->rise(tile, from, to) +
                 kConflictCost * crossings,
        .transient = 0,
        .missing = state.missing + static_cast<int>(tile == from) - static_cast<int>(tile == to)};
    score_blank(child, from, tile);
    children_[child_count_] = child;
    const auto fingerprint = static_cast<std::uint32_t>(child.hash >> 8);
    std::uint32_t& seen = seen_[child.hash >> 40 & (seen_.size() - 1)];
    child_count_ += std::exchange(seen, fingerprint) != fingerprint ? 1 : 0;
  }
}

// Keeps about the best `effort_.width` children, in their order, and returns the very best.
const Beam::State& Beam::select() {
  const std::span children(children_.data(), child_count_);
  const State* best = children.data();
  std::int64_t lowest = best->score;
  std::int64_t highest = lowest;
  for (const State& child : children) {
    best = child.score < lowest ? &child : best;
    lowest = std::min(lowest, child.score);
    highest = std::max(highest, child.score);
  }
  const auto shift = std::bit_width(static_cast<std::size_t>(highest - lowest) / histogram_.size());
  std::ranges::fill(histogram_, 0);
  for (const State& child : children) ++histogram_[(child.score - lowest) >> shift];
  std::int64_t cut = 0;
  int room = effort_.width;
  while (cut < std::ssize(histogram_) && histogram_[cut] <= room) room -= histogram_[cut++];

  std::size_t kept = 0;
  for (const State& child : children) {
    const std::int64_t bucket = (child.score - lowest) >> shift;
    const int at_cut = static_cast<int>(bucket == cut) & static_cast<int>(room > 0);
    room -= at_cut;
    states_[kept] = child;
    kept += static_cast<int>(bucket < cut) | at_cut | static_cast<int>(&child == best);
  }
  state_count_ = kept;
  return *best;
}

void Beam::settle_oldest_move(History best) {
  const auto strays = [&](History history) { return oldest_move(history) != oldest_move(best); };
  settled_.push_back(oldest_move(best));
  if (strays(here_)) go_to(best);
  const std::span states(states_.data(), state_count_);
  if (!strays(states.front().history) && !strays(states.back().history)) return;
  state_count_ -= std::ranges::remove_if(states, strays, &State::history).size();
}

Path Beam::path_to(History history, int depth) const {
  const int recent = std::min(depth, kHistoryMoves);
  Path path(settled_.begin(), settled_.begin() + (depth - recent));
  for (int i = recent - 1; i >= 0; --i) path.push_back(latest_move(history >> 2 * i));
  return path;
}

Beam::Result Beam::search(const Objective& objective) {
  objective_ = objective;
  // The root gets a new hash, so that boards which earlier searches saw are not skipped.
  State best{0, ++seed_ * 0x94d049bb133111eb, 0, 0, grid_.misplaced()};
  score_blank(best, grid_.blank(), kNoTile);
  add_weights(1);
  states_[0] = best;
  state_count_ = 1;
  settled_.clear();
  here_ = 0;

  const std::int64_t toll = kPlainWeight * objective.least_gain;
  // Conflicts are counted only as a tile enters or leaves a line, so a round trip can seem to gain,
  // and patience alone would never run out.
  const int span = grid_.open().height() + grid_.open().width();
  const int most_moves = std::min(objective.most_moves, 200 + 5 * best.missing * span);
  int best_depth = 0;
  int depth = 0;
  while (best.missing != 0 && depth - best_depth < objective.patience && depth < most_moves) {
    if (depth % 16 == 0) control_.throw_if_cancelled();
    child_count_ = 0;
    for (const State& state : std::span(states_.data(), state_count_)) {
      go_to(state.history);
      expand(state, depth == 0);
    }
    spend(state_count_);
    if (child_count_ == 0) break;

    // Any move will do to take the grid as deep as the children.
    Move move = 0;
    while (grid_.is_locked(grid_.blank() + kSteps[move])) ++move;
    grid_.try_step(kSteps[move]);
    here_ = here_ << 2 | move;
    ++depth;

    const State& leader = select();
    if (leader.missing == 0 || leader.score + toll * (depth - best_depth) < best.score) {
      best = leader;
      best_depth = depth;
    }
    if (depth >= kHistoryMoves) settle_oldest_move(leader.history);
  }
  add_weights(-1);
  for (const Move move : reversed(path_to(here_, depth))) grid_.try_step(kSteps[move]);
  return {path_to(best.history, best_depth), best.missing == 0};
}

}  // namespace quintet::puzzle::fast
