#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "puzzle/engine/position.hpp"
#include "puzzle/engine/shape.hpp"

namespace quintet::puzzle {

/// Asked about once a millisecond whether to give up.
using Stop = std::function<bool()>;

/// One thread's depth-first search from a position, cut off where a lower bound shows that a path
/// cannot end in `length` moves. Each `length` must be one that no solution is shorter than.
class Search {
 public:
  virtual ~Search() = default;

  /// A search for another thread.
  [[nodiscard]] virtual std::unique_ptr<Search> clone() const = 0;

  /// A lower bound on the solution, with the parity that every solution has.
  [[nodiscard]] virtual int estimate() const = 0;

  /// A bit for each move after `prefix` that is not cut off. Requires: `prefix` is not cut off.
  virtual unsigned viable_moves(const Path& prefix, int length) = 0;

  /// The first solution in move order that begins with `prefix`, if there is one. When stopped it
  /// may give none, or a later one. Adds the boards it expanded to `nodes`.
  /// Requires: `prefix` is not cut off.
  virtual std::optional<Path> complete(const Path& prefix, int length, const Stop& stop,
                                       std::uint64_t& nodes) = 0;
};

/// Bounds by Manhattan distance and linear conflicts. It needs no table and takes any board.
std::unique_ptr<Search> make_conflict_search(const Position& position);

/// As `search.complete` from the start, on `threads` threads. `expected_nodes` sets how finely the
/// work is split.
std::optional<Path> complete_in_parallel(Search& search, int length, unsigned threads,
                                         std::uint64_t expected_nodes, const Stop& stop,
                                         std::uint64_t& nodes);

}  // namespace quintet::puzzle
