#pragma once

// The five problems within the contest's constraints, as `judge` sets them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/random.hpp"

namespace quintet::check {

/// An instance as a solution reads it: bare values with a space between them, such as `[2,1] 1`.
using Case = std::string;
using Cases = std::vector<Case>;

/// Cases with one purpose.
struct Suite {
  std::string_view name;  ///< A generator's is the mistake that it catches.
  Cases (*make)(Random&);
};

inline constexpr std::string_view kExamples = "examples";
inline constexpr std::string_view kSmallCases = "small";
inline constexpr std::string_view kLargestCases = "largest";

/// How a problem's instances grow, for timing a solution.
struct Scale {
  std::string_view meaning;  ///< What n is: "the row".
  std::string_view step;     ///< What one more of n adds: "row".
  std::vector<int> sizes;    ///< Rising, to the largest within the constraints.
  /// An instance of size `n` that the obvious methods find hard.
  Case (*hard_case)(Random&, int n);
};

struct Problem {
  std::string_view name;     ///< The command that solves it.
  std::string_view method;   ///< The member of `class Solution` that does.
  std::string_view returns;  ///< What it gives back, in words.
  /// The examples, the small cases, the generators, and the largest cases.
  std::vector<Suite> suites;
  /// A right answer, in the contest's notation.
  std::string (*expected)(const Case&);
  /// Nothing if `answer` is right. Else what is wrong, or "" if the expected answer says it all.
  std::optional<std::string> (*fault)(const Case&, std::string_view answer);
  /// Cases within the constraints that are smaller or simpler, the boldest step first.
  Cases (*smaller)(const Case&);
  Scale scale;
};

Problem swim_problem();
Problem slide_problem();
Problem swap_problem();
Problem split_problem();
Problem symbol_problem();

inline std::vector<Problem> all_problems() {
  return {swim_problem(), slide_problem(), swap_problem(), split_problem(), symbol_problem()};
}

}  // namespace quintet::check
