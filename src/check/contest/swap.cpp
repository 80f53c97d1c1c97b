#include <algorithm>

#include "check/contest/lines.hpp"
#include "check/contest/problem.hpp"
#include "check/lane/generators.hpp"
#include "check/lane/reference.hpp"

namespace quintet::check {
namespace {

constexpr std::size_t kLongestLane = 10'000;

LanePair lanes_in(const Case& line) {
  const std::size_t length = line.find(' ') - 2;
  return {line.substr(1, length), line.substr(length + 4, length)};
}

std::string tokens_only(std::string lane) {
  std::erase(lane, 'X');
  return lane;
}

Cases swap_examples(Random& /*random*/) { return {R"("RXXLRXRXL" "XRLXXRRLX")", R"("X" "L")"}; }

/// Every pair up to length 4, and those of length 5 whose tokens agree.
Cases small_lanes(Random& /*random*/) {
  Cases cases;
  for (std::size_t length = 1; length <= 5; ++length) {
    const std::vector<std::string> lanes = all_lanes(length);
    for (const std::string& start : lanes) {
      const std::string tokens = tokens_only(start);
      for (const std::string& end : lanes) {
        if (length < 5 || tokens_only(end) == tokens) cases.push_back(lanes_line({start, end}));
      }
    }
  }
  return cases;
}

LanePair reversed_lanes(Random& random, std::size_t length) {
  const LanePair pair = reachable_lanes(random, length);
  return {pair.end, pair.start};
}

/// A reachable pair, but for an `R` and an `L` that have gone through each other.
LanePair passing_lanes(Random& random, std::size_t length) {
  LanePair pair = reachable_lanes(random, length - 3);
  const std::size_t cell = random.below(length - 2);
  pair.start.insert(cell, "RXL");
  pair.end.insert(cell, "LXR");
  return pair;
}

/// A reachable pair, but for the last token of one lane.
LanePair lanes_with_leftover(Random& random, std::size_t length) {
  LanePair pair = reachable_lanes(random, length);
  std::string& lane = random.chance(0.5) ? pair.start : pair.end;
  if (const std::size_t last = lane.find_last_not_of('X'); last != std::string::npos) {
    lane[last] = 'X';
  }
  return pair;
}

/// 20 pairs of every length from `kFirst` to `kLast`.
template <LanePair (*kMake)(Random&, std::size_t), std::size_t kFirst = 6, std::size_t kLast = 14>
Cases lanes_from(Random& random) {
  Cases cases;
  for (std::size_t length = kFirst; length <= kLast; ++length) {
    for (int i = 0; i < 20; ++i) cases.push_back(lanes_line(kMake(random, length)));
  }
  return cases;
}

Cases largest_lanes(Random& random) {
  Cases cases;
  const auto add_both_ways = [&](const std::string& start, const std::string& end) {
    cases.insert(cases.end(), {lanes_line({start, end}), lanes_line({end, start})});
  };
  // One token that crosses the whole lane, then the most moves that there can be.
  for (const std::size_t count : {std::size_t{1}, kLongestLane / 2}) {
    const std::string gap(kLongestLane - count, 'X');
    add_both_ways(std::string(count, 'R') + gap, gap + std::string(count, 'R'));
    add_both_ways(gap + std::string(count, 'L'), std::string(count, 'L') + gap);
  }
  for (const char letter : {'X', 'L', 'R'}) {
    const std::string lane(kLongestLane, letter);
    cases.push_back(lanes_line({lane, lane}));
  }
  for (const auto make : {reachable_lanes, nearly_reachable_lanes, lanes_with_leftover}) {
    for (int i = 0; i < 6; ++i) cases.push_back(lanes_line(make(random, kLongestLane)));
  }
  return cases;
}

/// Half the cells hold tokens, and each crosses the other half: the most moves and the most states.
Case convoy_crossing(Random& /*random*/, int length) {
  const std::string tokens(length / 2, 'R');
  const std::string gap(length / 2, 'X');
  return lanes_line({tokens + gap, gap + tokens});
}

std::string swap_answer(const Case& line) {
  const LanePair pair = lanes_in(line);
  return can_transform(pair.start, pair.end) ? "true" : "false";
}

std::optional<std::string> swap_fault(const Case& line, std::string_view answer) {
  const bool says_true = answer == "true" || answer == "True" || answer == "1";
  const bool says_false = answer == "false" || answer == "False" || answer == "0";
  if (!says_true && !says_false) return "the answer is neither true nor false";
  if (says_true == (swap_answer(line) == "true")) return std::nullopt;
  return "";
}

/// A way to simplify both lanes alike: among the cells that hold one of `letters`, a stretch is
/// replaced, each cell by `replacement`.
struct LaneEdit {
  std::string_view letters;
  std::string_view replacement;

  [[nodiscard]] std::string apply(const std::string& lane, std::size_t first,
                                  std::size_t count) const {
    std::string edited;
    std::size_t rank = 0;
    for (const char cell : lane) {
      const bool counts = letters.find(cell) != std::string_view::npos;
      edited += counts && rank >= first && rank < first + count ? replacement
                                                                : std::string_view(&cell, 1);
      rank += counts ? 1 : 0;
    }
    return edited;
  }
};

Cases smaller_lanes(const Case& line) {
  const LanePair pair = lanes_in(line);
  const std::size_t length = pair.start.size();
  const std::size_t most_places = length <= 64 ? length : 4;
  Cases cases;
  for (std::size_t count = std::max<std::size_t>(length / 2, 1); count > 0; count /= 2) {
    const std::size_t stride = std::max(count, length / most_places);
    for (const LaneEdit edit : {LaneEdit{"LRX", ""}, {"X", ""}, {"LR", ""}, {"LR", "X"}}) {
      for (std::size_t first = 0; first < length; first += stride) {
        const LanePair edited{edit.apply(pair.start, first, count),
                              edit.apply(pair.end, first, count)};
        if (edited.start.empty() || edited.start.size() != edited.end.size()) continue;
        if (Case candidate = lanes_line(edited); candidate != line) {
          cases.push_back(std::move(candidate));
        }
      }
    }
  }
  return cases;
}

}  // namespace

Problem swap_problem() {
  return {
      .name = "swap",
      .method = "canTransform",
      .returns = "true or false",
      .suites = {{kExamples, swap_examples},
                 {kSmallCases, small_lanes},
                 {"ignores-direction", lanes_from<reversed_lanes>},
                 {"lets-tokens-pass", lanes_from<passing_lanes>},
                 {"misses-a-leftover-token", lanes_from<lanes_with_leftover>},
                 {"moves-each-token-once", lanes_from<reachable_lanes>},
                 {"compares-only-counts", lanes_from<nearly_reachable_lanes>},
                 {"searches-every-string", lanes_from<reachable_lanes, 100, 102>},
                 {kLargestCases, largest_lanes}},
      .expected = swap_answer,
      .fault = swap_fault,
      .smaller = smaller_lanes,
      .scale = {"the length of the strings",
                "cell",
                {4, 8, 12, 16, 20, 24, 32, 64, 128, 256, 512, 1024, 2500, 5000, kLongestLane},
                convoy_crossing},
  };
}

}  // namespace quintet::check
