#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "quintet/control.hpp"

/// Sliding-tile puzzles on any rectangle.
namespace quintet::puzzle {

/// The most rows, and the most columns, of a board.
inline constexpr int kMaxSide = 200;

/// A rectangle that holds each of the tiles 1 to cells − 1 once, and 0 for the blank.
class Board {
 public:
  /// `tiles` run row by row.
  /// Throws: InputError if they are not such a set. LimitError if a side exceeds kMaxSide.
  /// Cost: O(cells).
  Board(int rows, int columns, std::vector<int> tiles);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int cells() const { return rows_ * columns_; }
  [[nodiscard]] const std::vector<int>& tiles() const { return tiles_; }

  /// The blank's index in `tiles()`.
  [[nodiscard]] int blank() const { return blank_; }

  friend bool operator==(const Board&, const Board&) = default;

 private:
  int rows_;
  int columns_;
  int blank_ = 0;
  std::vector<int> tiles_;
};

/// The usual goals. Any other board of the same shape can be a goal too.
enum class Goal {
  last,   ///< 1 2 … 0
  first,  ///< 0 1 2 …
  snail,  ///< Clockwise from the top left, ending on the blank.
};

/// The board that `goal` names.
/// Throws: InputError if a side is below 1. LimitError if one exceeds kMaxSide.
/// Cost: O(cells).
Board make_goal(int rows, int columns, Goal goal = Goal::last);

/// Whether moves can turn `board` into `goal`.
/// Throws: InputError if their shapes differ.
/// Cost: O(cells).
bool is_solvable(const Board& board, const Board& goal);

/// The sum over the tiles of their distances from their places: a lower bound on the moves.
/// Throws: InputError if the shapes differ.
/// Cost: O(cells).
std::int64_t manhattan_distance(const Board& board, const Board& goal);

/// The board after `moves`, each of which is `U`, `D`, `L` or `R`: the way the tile goes.
/// Throws: InputError, with its index, for a move that cannot be made.
/// Cost: O(cells + moves).
Board play(const Board& board, std::string_view moves);

struct Solution {
  bool solvable = false;
  std::vector<int> tiles{};      ///< The tile moved at each step.
  std::string moves{};           ///< `U`, `D`, `L` or `R` for each step: the way the tile goes.
  bool optimal = false;          ///< The answer is proven, as "unsolvable" always is.
  std::int64_t lower_bound = 0;  ///< No solution is shorter.
  std::uint64_t nodes = 0;       ///< Boards that the search expanded.
  double seconds = 0;            ///< Wall time, without building and loading tables.

  /// The number of moves, or -1 if the board is unsolvable.
  [[nodiscard]] std::int64_t length() const { return solvable ? std::ssize(moves) : -1; }
};

/// A short solution that need not be the shortest. It needs no tables.
/// Throws: InputError if the shapes differ. Cancelled.
/// Cost: O(cells × (rows + columns)) time and memory.
Solution solve_fast(const Board& board, const Board& goal, const Control& control = {});

/// As `solve_fast`, with as much work as one present-day core does in about `effort` seconds. Work
/// is counted in boards, so the moves are the same on any machine. Once the effort covers that of
/// `solve_fast`, more never gives a longer solution.
/// Throws: InputError if the shapes differ, or `effort` is negative or not finite. Cancelled.
/// Cost: O(effort) time, and up to 700 MB for each thread.
Solution solve_with_effort(const Board& board, const Board& goal, double effort,
                           const Control& control = {});

/// A solution that is no longer than `moves`, nor than that of `solve_fast`.
/// Throws: InputError if the shapes differ, or `moves` do not turn `board` into `goal`. Cancelled.
/// Cost: that of `solve_fast`, and O(moves).
Solution shorten(const Board& board, const Board& goal, std::string_view moves,
                 const Control& control = {});

/// $QUINTET_CACHE_DIR, else $XDG_CACHE_HOME/quintet, else ~/.cache/quintet; empty if none is set.
/// Cost: O(1). The folder is neither read nor made.
std::filesystem::path default_cache_folder();

struct Options {
  /// Seconds for each board, building and loading tables included; 0 for no limit.
  double time_limit = 0;
  /// Where tables are kept between runs. If empty, they live in memory only.
  std::filesystem::path cache_folder = default_cache_folder();
  /// The most bytes of tables to hold or build; 0 for what the machine can spare.
  std::uint64_t memory_limit = 0;
};

struct Instance {
  Board board;
  Board goal;
};

/// Finds shortest solutions. It starts with small tables, moves to larger ones once its searches
/// have cost about as much as those would, and keeps them for the next board.
/// The moves depend on neither the threads nor the tables. One call at a time on each Solver.
class Solver {
 public:
  /// Throws: InputError if the time limit is negative or not a number.
  /// Cost: O(1). No table is built or loaded before a search needs it.
  explicit Solver(const Options& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// A shortest solution. If the time limit or `control.cancelled` ends the search first, the best
  /// solution found, with `optimal` false and the bound that was proven.
  /// Throws: InputError if the shapes differ.
  /// Cost: exponential in the length of the solution.
  Solution solve(const Board& board, const Board& goal, const Control& control = {});

  /// As `solve`, but it goes on from the file `checkpoint` if that exists, and saves its state
  /// there every 15 seconds and when it ends. The threads and tables may differ from run to run.
  /// Throws: InputError if the shapes differ, or the file is damaged or for another board or goal.
  /// IoError if it cannot be read, or written at the start; a later failure is a warning.
  /// Cost: that of `solve`, less what was saved.
  Solution solve_with_checkpoint(const Board& board, const Board& goal,
                                 const std::filesystem::path& checkpoint,
                                 const Control& control = {});

  /// Solves each instance as `solve` does, and calls `on_solution(index, solution)` in order, one
  /// call at a time, as they become ready. Their `seconds` add up to the wall time of solving.
  /// Once cancelled, it hands over the best solution of the first unfinished board, and returns.
  /// Throws: InputError, before any search, if some shapes differ. Whatever `on_solution` throws.
  /// Cost: that of `solve` for each instance.
  void solve_batch(std::span<const Instance> instances,
                   const std::function<void(std::size_t, Solution)>& on_solution,
                   const Control& control = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A pattern table in the cache.
struct TableFile {
  std::filesystem::path path{};
  int rows = 0;  ///< A shape and its transpose share tables, listed with rows ≤ columns.
  int columns = 0;
  int tiles = 0;  ///< How many tiles the pattern holds.
  std::uint64_t bytes = 0;
  bool usable = false;  ///< False if it is cut short, or was written by another version.
};

/// The tables in `cache_folder`, by name; none if it does not exist.
/// Throws: IoError if the folder cannot be listed.
/// Cost: a small read for each table.
std::vector<TableFile> list_tables(const std::filesystem::path& cache_folder);

/// Builds and stores, unless they are there and sound, the tables for `goal` up to the largest that
/// memory allows, and returns them; none for a board so small that it needs no stored table.
/// The time limit does not apply.
/// Throws: InputError for more than 25 cells. IoError if they cannot be stored. Cancelled.
/// Cost: time in proportion to the tables' size, and about twice that size in memory.
std::vector<TableFile> build_tables(const Board& goal, const Options& options = {},
                                    const Control& control = {});

/// Removes the tables, and nothing else, from `cache_folder`, and returns what it removed.
/// Throws: IoError if the folder cannot be listed, or a table cannot be removed.
/// Cost: as `list_tables`.
std::vector<TableFile> clear_tables(const std::filesystem::path& cache_folder);

}  // namespace quintet::puzzle
