#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "puzzle/engine/optimal/search.hpp"

namespace quintet::puzzle {

/// The search for a solution of one length, shared among threads.
///
/// Each thread takes the first subtree that is left, and hands back the rest of it after a fraction
/// of a second. So all threads work close to one front in move order, and that one path is enough
/// to go on from later, with any threads and tables.
class Round {
 public:
  /// Searches `front`'s subtree and all after it. `expected_nodes` sets how finely it is split.
  Round(const Search& search, int length, const Path& front, std::uint64_t expected_nodes);

  /// The first solution in move order. Nothing if there is none, or if stopped before that is
  /// known.
  std::optional<Path> run(unsigned threads, const Stop& stop);

  /// No solution comes before this path. Nothing once the whole round is searched in vain.
  /// Safe from any thread, as is `nodes`.
  [[nodiscard]] std::optional<Path> front() const;
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  /// With a path as its key: that path's subtree, and all after it that share its first moves.
  struct Range {
    std::size_t shared_moves;
    std::shared_ptr<const Search> search;  ///< Focused on those moves.
  };
  using Task = std::pair<Path, std::shared_ptr<const Search>>;

  void work(std::uint64_t nodes_in_turn, const Stop& stop);
  std::optional<Task> take();
  void hand_back(const Path& prefix, std::optional<Reached> reached,
                 std::shared_ptr<const Search> search);
  [[nodiscard]] bool is_wanted(const Path& prefix) const;
  void halt();

  int length_;
  std::uint64_t expected_nodes_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<Path, Range, ComesBefore> open_;
  std::set<Path, ComesBefore> running_;
  std::optional<Path> solution_;
  bool halted_ = false;
  std::atomic<unsigned> waiting_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace quintet::puzzle
