#include "check/contest/problem.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "check/contest/lines.hpp"

namespace quintet::check {
namespace {

bool is_permutation_grid(const Case& line, std::size_t rows, std::size_t columns) {
  const std::vector<int> cells = numbers_in(line);
  std::vector<int> sorted = cells;
  std::ranges::sort(sorted);
  std::vector<int> all(rows * columns);
  std::iota(all.begin(), all.end(), 0);
  return sorted == all && line == grid_line(cells, columns);
}

bool meets_constraints(std::string_view problem, const Case& line) {
  const std::vector<int> numbers = numbers_in(line);
  if (problem == "swim") {
    const std::size_t side = std::ranges::count(line, '[') - 1;
    return side >= 1 && side <= 50 && is_permutation_grid(line, side, side);
  }
  if (problem == "slide") return is_permutation_grid(line, 2, 3);
  if (problem == "swap") {
    const std::size_t length = line.find(' ') - 2;
    return length >= 1 && length <= 10'000 && line.size() == 2 * length + 5 &&
           line.find_first_not_of("LRX\" ") == std::string::npos;
  }
  if (line.find('-') != std::string::npos) return false;
  if (problem == "split") {
    const std::set<int> keys(numbers.begin(), numbers.end() - 1);
    return keys.size() == numbers.size() - 1 && !keys.empty() && keys.size() <= 50 &&
           std::ranges::max(numbers) <= 1000;
  }
  return numbers[0] >= 1 && numbers[0] <= 30 && numbers[1] >= 1 &&
         numbers[1] <= 1 << (numbers[0] - 1);
}

Cases all_cases(const Problem& problem, std::uint64_t seed) {
  Random random(seed);
  Cases cases;
  for (const Suite& suite : problem.suites) {
    const Cases more = suite.make(random);
    EXPECT_FALSE(more.empty()) << suite.name;
    cases.insert(cases.end(), more.begin(), more.end());
  }
  return cases;
}

TEST(Contest, EveryCaseMeetsTheConstraintsAndItsExpectedAnswerIsRight) {
  for (const Problem& problem : all_problems()) {
    for (const std::uint64_t seed : {0, 1, 2}) {
      for (const Case& line : all_cases(problem, seed)) {
        ASSERT_TRUE(meets_constraints(problem.name, line)) << line;
        ASSERT_EQ(problem.fault(line, problem.expected(line)), std::nullopt) << line;
      }
    }
  }
}

TEST(Contest, ShrinkingKeepsToTheConstraintsAndEnds) {
  Random random(7);
  for (const Problem& problem : all_problems()) {
    const Cases cases = all_cases(problem, 0);
    for (Case line : {cases[cases.size() / 2], cases.back()}) {
      std::set<Case> visited;
      for (Cases next; !(next = problem.smaller(line)).empty();) {
        for (const Case& step : next) ASSERT_TRUE(meets_constraints(problem.name, step)) << step;
        ASSERT_EQ(std::ranges::count(next, line), 0) << line;
        ASSERT_TRUE(visited.insert(line).second) << line;
        line = next[random.below(line.size() > 200 ? 1 : next.size())];
      }
    }
  }
}

TEST(Contest, TheCasesThatAreTimedMeetTheConstraints) {
  Random random(3);
  for (const Problem& problem : all_problems()) {
    EXPECT_TRUE(std::ranges::is_sorted(problem.scale.sizes));
    for (const int size : problem.scale.sizes) {
      const Case line = problem.scale.hard_case(random, size);
      EXPECT_TRUE(meets_constraints(problem.name, line)) << line;
      if (problem.name == "slide") {
        EXPECT_EQ(problem.expected(line), std::to_string(size));
      }
    }
  }
}

TEST(Contest, TheExamplesHaveTheirPublishedAnswers) {
  const std::map<std::string_view, std::string> published{
      {"swim", "3 16 "},
      {"slide", "1 -1 5 14 "},
      {"swap", "true false "},
      {"split", "[[2,1],[4,3,6,null,null,5,7]] [[1],[]] "},
      {"symbol", "0 0 1 1 "}};
  Random unused(0);
  for (const Problem& problem : all_problems()) {
    std::string answers;
    for (const Case& line : problem.suites[0].make(unused)) answers += problem.expected(line) + " ";
    EXPECT_EQ(answers, published.at(problem.name));
  }
}

TEST(Contest, SlideHasEveryBoard) {
  const Cases cases = all_cases(slide_problem(), 0);
  EXPECT_EQ(std::set<Case>(cases.begin(), cases.end()).size(), 720);
}

TEST(Contest, ASplitIsRightInEitherOrderAndInNoBrokenForm) {
  const auto fault = split_problem().fault;
  for (const char* right : {"[[1],[2]]", "[[2], [1, null, None]]"}) {
    EXPECT_EQ(fault("[2,1] 1", right), std::nullopt) << right;
  }
  EXPECT_EQ(fault("[2,1] 5", "[[null],[2,1]]"), std::nullopt);
  for (const char* wrong : {"[[2,1],[]]", "[[1],[2],[]]", "[[1],[2]", "[[],[]]", "[],[]", "[[1]]",
                            "[[null,1],[2]]", "[[1],[2x]]", "[[1],[99999999999999999999]]", "7"}) {
    EXPECT_NE(fault("[2,1] 1", wrong), std::nullopt) << wrong;
  }
}

}  // namespace
}  // namespace quintet::check
