#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "puzzle/engine/position.hpp"
#include "puzzle/engine/shape.hpp"

namespace quintet::puzzle {

class TableSet;

/// Asked about once a millisecond whether to give up.
using Stop = std::function<bool()>;

/// A node's spare is how many detours of two moves its bound still allows. Below 0 it is cut off.
inline constexpr int kCutOff = -1;

/// Where a search ended. No solution comes before `path` in move order.
struct Reached {
  Path path;
  bool solved;  ///< Or else it was stopped, and has yet to search `path` and all after it.
};

/// One thread's depth-first search from a position, cut off where a lower bound shows that a path
/// cannot end in `length` moves. Each `length` must be one that no solution is shorter than, and no
/// less than `estimate()`.
class Search {
 public:
  virtual ~Search() = default;

  /// A search for another thread.
  [[nodiscard]] virtual std::unique_ptr<Search> clone() const = 0;

  /// A lower bound on the solution, with the parity that every solution has.
  [[nodiscard]] virtual int estimate() const = 0;

  /// Gets ready to search about `nodes` nodes below `prefix`. It changes only how many it expands.
  virtual void focus(const Path& /*prefix*/, int /*length*/, std::uint64_t /*nodes*/) {}

  /// The spare after `prefix` and each move.
  virtual std::array<int, kMoveCount> spares_after(const Path& prefix, int length) = 0;

  /// Searches, in move order, the paths that begin with `prefix`, which may be cut off or leave the
  /// board. Gives nothing if none is a solution. Adds the boards it expanded to `nodes`.
  virtual std::optional<Reached> complete(const Path& prefix, int length, const Stop& stop,
                                          std::uint64_t& nodes) = 0;
};

/// Bounds by Manhattan distance and linear conflicts. It needs no table and takes any board.
std::unique_ptr<Search> make_conflict_search(const Position& position);

/// Bounds by pattern tables. `tables` must outlive the search.
std::unique_ptr<Search> make_pattern_search(const Position& position, const TableSet& tables);

}  // namespace quintet::puzzle
