#include "quintet/lane.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lane/engine/effort_counter.hpp"
#include "lane/engine/pairing.hpp"
#include "lane/engine/reader.hpp"
#include "lane/engine/scan.hpp"

namespace quintet::lane {
namespace {

/// Rightward tokens, each in the way of the one before it. They must go last first.
class Convoy {
 public:
  [[nodiscard]] bool is_held_up_by(Move move) const {
    return !trains_.empty() && move.from <= trains_.back().head.to;
  }

  void add(Move move) {
    if (!trains_.empty() && trains_.back().head == Move{move.from - 1, move.to - 1}) {
      trains_.back() = {move, trains_.back().length + 1};
    } else {
      trains_.push_back({move, 1});
    }
  }

  void release(const std::function<void(Move)>& visit) {
    for (; !trains_.empty(); trains_.pop_back()) {
      const auto [head, length] = trains_.back();
      for (std::uint64_t car = 0; car < length; ++car) visit({head.from - car, head.to - car});
    }
  }

 private:
  /// Tokens that stand side by side both before and after.
  struct Train {
    Move head;
    std::uint64_t length;
  };

  std::vector<Train> trains_;
};

}  // namespace

bool can_transform(Letters start, Letters end, const Control& control) {
  Reader upper(std::move(start), "START", control);
  Reader lower(std::move(end), "END", control);
  Scan scan;
  for (;;) {
    const std::string_view above = upper.peek();
    const std::string_view below = lower.peek();
    const std::size_t columns = std::min(above.size(), below.size());
    if (columns == 0) break;
    scan = scan_columns(scan, above.substr(0, columns), below.substr(0, columns));
    if (scan.stray) {
      upper.require_letters(columns);
      lower.require_letters(columns);
    }
    upper.skip(columns);
    lower.skip(columns);
  }
  finish(upper, lower);
  return scan.is_reachable();
}

std::optional<Obstacle> find_obstacle(Letters start, Letters end, const Control& control) {
  return pair_tokens(std::move(start), std::move(end), control, [](Move, bool) {}).obstacle;
}

Effort measure(Letters start, Letters end, const Control& control) {
  EffortCounter counter;
  pair_tokens(std::move(start), std::move(end), control, [&](Move move, bool) {
    counter.add(move);
  }).require_complete();
  return counter.effort();
}

void for_each_move(Letters start, Letters end, const std::function<void(Move)>& visit,
                   const Control& control) {
  Convoy convoy;
  pair_tokens(std::move(start), std::move(end), control, [&](Move move, bool) {
    if (move.from == move.to) return;
    if (!convoy.is_held_up_by(move)) convoy.release(visit);
    if (move.from < move.to) {
      convoy.add(move);
    } else {
      visit(move);
    }
  }).require_complete();
  convoy.release(visit);
}

std::vector<Move> plan(Letters start, Letters end, const Control& control) {
  std::vector<Move> moves;
  const auto keep = [&](Move move) { moves.push_back(move); };
  for_each_move(std::move(start), std::move(end), keep, control);
  return moves;
}

std::string to_string(MoveCount count) { return fmt::format("{}", count); }

}  // namespace quintet::lane
