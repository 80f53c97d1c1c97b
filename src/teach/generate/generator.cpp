#include "teach/generate/generator.hpp"

#include <fmt/format.h>
#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "check/contest/lines.hpp"
#include "check/lane/reference.hpp"
#include "check/puzzle/generators.hpp"
#include "check/terrain/reference.hpp"
#include "check/tree/generators.hpp"
#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"

namespace quintet::teach {
namespace {

constexpr int kMostCells = 10'000'000;
constexpr int kLastSymbolRow = 30'000;  // A position in it has fewer digits than `symbol` allows.
constexpr double kSecondsForABoard = 60;
constexpr int kTriesForUnequalLanes = 8;

/// A side or a count: digits alone, and not 0. One too large for 64 bits is the largest that fits.
std::optional<std::int64_t> extent_in(std::string_view text) {
  text = notation::trim(text);
  if (text.empty() || !std::ranges::all_of(text, notation::is_digit)) return std::nullopt;
  const std::int64_t extent = notation::parse_integer(text).value_or(INT64_MAX);
  return extent > 0 ? std::optional(extent) : std::nullopt;
}

/// The two sides in `3x4`, and the same one twice in `3`.
std::array<std::string_view, 2> sides_in(std::string_view size) {
  for (const std::string_view cross : {"x", "X", "×"}) {
    if (const std::size_t at = size.find(cross); at != std::string_view::npos) {
      return {size.substr(0, at), size.substr(at + cross.size())};
    }
  }
  return {size, size};
}

}  // namespace

struct Generator::Recipe {
  std::string_view problem;
  Instance (Generator::*next)(const Control&);
  std::string_view usual_size;
  int largest_size;  // For a grid, of either side.
  bool is_grid = false;
};

const Generator::Recipe& Generator::recipe_for(std::string_view problem) {
  static constexpr std::array<Recipe, 5> kRecipes{{
      {"swim", &Generator::next_swim, "4x4", kMostCells, true},
      {"slide", &Generator::next_slide, "2x3", puzzle::kMaxSide, true},
      {"swap", &Generator::next_swap, "10", kMostCells},
      {"split", &Generator::next_split, "7", kMostCells / 10},
      {"symbol", &Generator::next_symbol, "5", kLastSymbolRow},
  }};
  const auto* const found = std::ranges::find(kRecipes, problem, &Recipe::problem);
  if (found != kRecipes.end()) return *found;
  throw InputError(fmt::format("the problem is one of {}, not {}",
                               notation::joined(kRecipes, ", ", &Recipe::problem),
                               notation::quote(problem)));
}

Generator::Generator(std::string_view problem, std::optional<std::string_view> size,
                     std::uint64_t seed, bool with_answers)
    : recipe_(recipe_for(problem)), random_(seed), with_answers_(with_answers) {
  const std::string_view text = size.value_or(recipe_.usual_size);
  const auto sides = recipe_.is_grid ? sides_in(text) : std::array<std::string_view, 2>{text, "1"};
  const auto rows = extent_in(sides[0]);
  const auto columns = extent_in(sides[1]);
  if (!rows || !columns) {
    throw InputError(fmt::format("the size for {} is {} from 1 up, such as {}, not {}", problem,
                                 recipe_.is_grid ? "ROWSxCOLS, each" : "a whole number",
                                 recipe_.usual_size, notation::quote(text)));
  }
  if (std::max(*rows, *columns) > recipe_.largest_size || *rows * *columns > kMostCells) {
    const bool by_cells = recipe_.largest_size == kMostCells;
    throw LimitError(fmt::format("the size {} is past the limit for {}, which is {}{}",
                                 notation::quote(text), problem,
                                 notation::with_commas(recipe_.largest_size),
                                 by_cells          ? " cells"
                                 : recipe_.is_grid ? " on a side"
                                                   : ""));
  }
  size_ = static_cast<int>(*rows);
  columns_ = static_cast<int>(*columns);
}

Instance Generator::next(const Control& control) {
  control.throw_if_cancelled();
  return (this->*recipe_.next)(control);
}

Instance Generator::next_swim(const Control& /*control*/) {
  std::vector<int> heights(size_ * columns_);
  std::iota(heights.begin(), heights.end(), 0);
  random_.shuffle(heights);
  Instance instance{check::grid_line(heights, columns_)};
  if (!with_answers_) return instance;
  const check::Terrain<float> terrain{static_cast<std::size_t>(size_),
                                      static_cast<std::size_t>(columns_),
                                      {heights.begin(), heights.end()}};
  const float level = check::swim_level(terrain, 0, heights.size() - 1, 4).value();
  instance.answer = std::to_string(static_cast<int>(level));
  return instance;
}

Instance Generator::next_slide(const Control& control) {
  const check::TileBoard board =
      check::solvable_board(check::ordered_board(size_, columns_), random_);
  Instance instance{check::grid_line(board.tiles, columns_)};
  if (!with_answers_) return instance;
  // A plain search cannot solve a 4x4 board, so this answer alone comes from an engine.
  if (!solver_) solver_.emplace(puzzle::Options{.time_limit = kSecondsForABoard});
  const puzzle::Solution solution =
      solver_->solve({size_, columns_, board.tiles}, puzzle::make_goal(size_, columns_), control);
  control.throw_if_cancelled();
  if (!solution.optimal) {
    throw LimitError(
        fmt::format("the shortest solution of a {}x{} board was not found in {} s; ask for no "
                    "answers, and give the boards to slide with --fast or a longer --time-limit",
                    size_, columns_, kSecondsForABoard));
  }
  instance.answer = std::to_string(solution.length());
  return instance;
}

Instance Generator::next_swap(const Control& /*control*/) {
  // Two random strings nearly always differ in their tokens, which would test little.
  const auto draw = random_.chance(0.45) ? check::reachable_lanes : check::nearly_reachable_lanes;
  check::LanePair pair;
  // Two equal strings test little too, but of one cell they are the only ones that are true.
  for (int tries = 0; tries < kTriesForUnequalLanes && pair.start == pair.end; ++tries) {
    pair = draw(random_, size_);
  }
  Instance instance{check::lanes_line(pair)};
  if (with_answers_)
    instance.answer = check::can_transform(pair.start, pair.end) ? "true" : "false";
  return instance;
}

Instance Generator::next_split(const Control& /*control*/) {
  const std::int64_t largest_key = std::int64_t{4} * size_;
  const check::TreeListing tree = check::random_search_tree(random_, size_, 0, largest_key);
  const std::int64_t target = random_.below(largest_key + 1);
  Instance instance{check::split_line(tree, target)};
  if (with_answers_) instance.answer = check::trees_line(check::reference_split(tree, target));
  return instance;
}

Instance Generator::next_symbol(const Control& /*control*/) {
  // The position is the end of a walk from row 1, and each step to a right child flips the symbol.
  mpz_class index;
  bool symbol = false;
  for (int bit = size_ - 2; bit >= 0; --bit) {
    if (random_.chance(0.5)) continue;
    mpz_setbit(index.get_mpz_t(), bit);
    symbol = !symbol;
  }
  ++index;
  Instance instance{fmt::format("{} {}", size_, index.get_str())};
  if (with_answers_) instance.answer = std::string(symbol ? "1" : "0");
  return instance;
}

}  // namespace quintet::teach
