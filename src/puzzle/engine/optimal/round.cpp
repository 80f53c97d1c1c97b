#include "puzzle/engine/optimal/round.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "common/core/parallel.hpp"

namespace quintet::puzzle {
namespace {

constexpr std::uint64_t kLeastNodesInTurn = 200'000;
constexpr std::uint64_t kMostNodesInTurn = 4'000'000;
constexpr std::uint64_t kTurnsForThread = 16;

/// The first path after `path`'s subtree that has the same `shared_moves` first moves.
std::optional<Path> next_subtree(Path path, std::size_t shared_moves) {
  while (path.size() > shared_moves) {
    if (++path.back() < kMoveCount) return path;
    path.pop_back();
  }
  return std::nullopt;
}

}  // namespace

Round::Round(const Search& search, int length, const Path& front, std::uint64_t expected_nodes)
    : length_(length), expected_nodes_(expected_nodes) {
  std::shared_ptr<Search> focused = search.clone();
  focused->focus({}, length, expected_nodes);
  open_.emplace(front, Range{0, std::move(focused)});
}

std::optional<Path> Round::run(unsigned threads, const Stop& stop) {
  if (threads == 1) {
    work(kMostNodesInTurn, stop);
  } else {
    const std::uint64_t nodes_in_turn = std::clamp(expected_nodes_ / (kTurnsForThread * threads),
                                                   kLeastNodesInTurn, kMostNodesInTurn);
    const auto work_or_halt = [&](unsigned /*thread*/) {
      try {
        work(nodes_in_turn, stop);
      } catch (...) {
        halt();
        throw;
      }
    };
    with_threads({.threads = threads}, [&] { tbb::parallel_for(0U, threads, work_or_halt); });
  }
  return front() == solution_ ? solution_ : std::nullopt;
}

std::optional<Path> Round::front() const {
  const std::scoped_lock lock(mutex_);
  std::optional<Path> first = solution_;
  const auto consider = [&](const Path& path) {
    if (!first || comes_before(path, *first)) first = path;
  };
  if (!open_.empty()) consider(open_.begin()->first);
  if (!running_.empty()) consider(*running_.begin());
  return first;
}

void Round::work(std::uint64_t nodes_in_turn, const Stop& stop) {
  std::shared_ptr<const Search> original;
  std::unique_ptr<Search> own;
  while (const std::optional<Task> task = take()) {
    const Path& prefix = task->first;
    if (original != task->second) own = (original = task->second)->clone();
    std::uint64_t expanded = 0;
    std::uint64_t counted = 0;
    const Stop turn_is_over = [&] {
      nodes_ += expanded - std::exchange(counted, expanded);
      return expanded >= nodes_in_turn || waiting_ > 0 || !is_wanted(prefix) || stop();
    };
    std::optional<Reached> reached = own->complete(prefix, length_, turn_is_over, expanded);
    nodes_ += expanded - counted;
    if (reached && !reached->solved && expanded >= kMostNodesInTurn) {
      own->focus(prefix, length_, expanded);
      original = own->clone();
    }
    hand_back(prefix, std::move(reached), original);
    if (stop()) halt();
  }
}

/// Waits while the only work that is left is in other threads' hands.
std::optional<Round::Task> Round::take() {
  std::unique_lock lock(mutex_);
  while (!halted_ && open_.empty() && !running_.empty()) {
    ++waiting_;
    changed_.wait(lock);
    --waiting_;
  }
  if (halted_ || open_.empty()) return std::nullopt;
  auto first = open_.extract(open_.begin());
  if (std::optional<Path> next = next_subtree(first.key(), first.mapped().shared_moves)) {
    open_.emplace(std::move(*next), first.mapped());
  }
  running_.insert(first.key());
  return Task(std::move(first.key()), std::move(first.mapped().search));
}

void Round::hand_back(const Path& prefix, std::optional<Reached> reached,
                      std::shared_ptr<const Search> search) {
  const std::scoped_lock lock(mutex_);
  running_.erase(prefix);
  if (reached && !reached->solved) {
    open_.emplace(std::move(reached->path), Range{prefix.size(), std::move(search)});
  } else if (reached && (!solution_ || comes_before(reached->path, *solution_))) {
    solution_ = std::move(reached->path);
  }
  // A solution ends only the work after it, so the result is the one that a single thread finds.
  if (solution_) open_.erase(open_.upper_bound(*solution_), open_.end());
  changed_.notify_all();
}

bool Round::is_wanted(const Path& prefix) const {
  const std::scoped_lock lock(mutex_);
  return !halted_ && (!solution_ || comes_before(prefix, *solution_));
}

void Round::halt() {
  const std::scoped_lock lock(mutex_);
  halted_ = true;
  changed_.notify_all();
}

}  // namespace quintet::puzzle
