#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "common/core/parallel.hpp"
#include "puzzle/engine/optimal/search.hpp"

namespace quintet::puzzle {
namespace {

constexpr std::uint64_t kNodesInTask = 20'000;
constexpr std::uint64_t kMostTasksForThread = 2048;
constexpr int kLongestPrefix = 48;

/// Prefixes, in move order, that between them begin every path that is not cut off.
std::vector<Path> split_search(Search& search, int length, std::size_t wanted, const Stop& stop,
                               std::uint64_t& nodes) {
  std::vector<Path> prefixes(1);
  for (int depth = 0; depth < std::min(length, kLongestPrefix); ++depth) {
    if (prefixes.size() >= wanted || stop()) break;
    std::vector<Path> longer;
    for (const Path& prefix : prefixes) {
      const unsigned viable = search.viable_moves(prefix, length);
      for (Move move = 0; move < kMoveCount; ++move) {
        if (((viable >> move) & 1) != 0) longer.emplace_back(prefix).push_back(move);
      }
    }
    nodes += prefixes.size();
    prefixes = std::move(longer);
  }
  return prefixes;
}

}  // namespace

std::optional<Path> complete_in_parallel(Search& search, int length, unsigned threads,
                                         std::uint64_t expected_nodes, const Stop& stop,
                                         std::uint64_t& nodes) {
  const std::uint64_t wanted =
      std::min(expected_nodes / kNodesInTask, threads * kMostTasksForThread);
  if (threads == 1 || wanted < 2) return search.complete({}, length, stop, nodes);
  const std::vector<Path> prefixes = split_search(search, length, 4 * wanted, stop, nodes);

  // Tasks are taken in order, and a solution ends only those after its own. So the result is the
  // one that a single thread finds.
  std::atomic<std::size_t> next_task = 0;
  std::atomic<std::size_t> solved_task = prefixes.size();
  std::optional<Path> solution;
  std::mutex mutex;
  const auto work = [&](unsigned /*thread*/) {
    const std::unique_ptr<Search> own = search.clone();
    std::size_t task = 0;
    const Stop is_needless = [&] {
      return task >= solved_task || tbb::is_current_task_group_canceling() || stop();
    };
    for (task = next_task++; !is_needless(); task = next_task++) {
      std::uint64_t expanded = 0;
      std::optional<Path> found = own->complete(prefixes[task], length, is_needless, expanded);
      const std::scoped_lock lock(mutex);
      nodes += expanded;
      if (found && task < solved_task) {
        solved_task = task;
        solution = std::move(found);
      }
    }
  };
  with_threads({.threads = threads}, [&] { tbb::parallel_for(0U, threads, work); });
  return solution;
}

}  // namespace quintet::puzzle
