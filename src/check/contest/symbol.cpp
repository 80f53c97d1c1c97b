#include <fmt/format.h>

#include <algorithm>

#include "check/contest/lines.hpp"
#include "check/contest/problem.hpp"
#include "check/word/reference.hpp"

namespace quintet::check {
namespace {

constexpr int kLastRow = 30;

constexpr int row_length(int row) { return 1 << (row - 1); }

Case symbol_line(int row, int position) { return fmt::format("{} {}", row, position); }

Cases symbol_examples(Random& /*random*/) { return {"1 1", "2 1", "2 2", "4 5"}; }

Cases small_rows(Random& /*random*/) {
  Cases cases;
  for (int row = 1; row <= 8; ++row) {
    for (int position = 1; position <= row_length(row); ++position) {
      cases.push_back(symbol_line(row, position));
    }
  }
  return cases;
}

/// Both sides of each place where a half ends.
Cases positions_beside_halves(Random& /*random*/) {
  Cases cases;
  for (int row = 9; row <= 14; ++row) {
    for (int half = 1; half < row_length(row); half *= 2) {
      cases.insert(cases.end(), {symbol_line(row, half), symbol_line(row, half + 1)});
    }
  }
  return cases;
}

/// `kEach` random positions in each of the rows `kFirst` to `kLast`.
template <int kFirst, int kLast, int kEach>
Cases random_positions(Random& random) {
  Cases cases;
  for (int row = kFirst; row <= kLast; ++row) {
    for (int i = 0; i < kEach; ++i) {
      cases.push_back(symbol_line(row, random.between(1, row_length(row))));
    }
  }
  return cases;
}

Cases last_positions(Random& /*random*/) {
  constexpr int kEnd = row_length(kLastRow);
  return {symbol_line(kLastRow, kEnd), symbol_line(kLastRow, kEnd - 1)};
}

/// Positions just past each power of two, which a float or a short cannot tell apart.
Cases positions_past_powers(Random& /*random*/) {
  Cases cases;
  for (int row = 15; row <= kLastRow; ++row) {
    for (int past = 0; past <= 2; ++past) {
      cases.push_back(symbol_line(row, row_length(row - 1) + past));
    }
  }
  return cases;
}

Cases largest_rows(Random& random) {
  Cases cases = random_positions<kLastRow - 1, kLastRow, 25>(random);
  cases.push_back(symbol_line(kLastRow, 1));
  return cases;
}

int symbol_answer(const Case& line) {
  const std::vector<int> numbers = numbers_in(line);
  return kth_grammar(numbers[0], numbers[1]);
}

Cases earlier_symbols(const Case& line) {
  const std::vector<int> numbers = numbers_in(line);
  const int row = numbers[0];
  const int index = numbers[1] - 1;
  Cases cases;
  // A solution that builds the rows fails at any position, and is slow: this takes it one step.
  for (int earlier = 1; earlier < row; ++earlier) cases.push_back(symbol_line(earlier, 1));
  for (int earlier = 1; earlier < row; ++earlier) {
    cases.push_back(symbol_line(earlier, index % row_length(earlier) + 1));
  }
  for (int earlier = 1; earlier < row; ++earlier) {
    cases.push_back(symbol_line(earlier, (index >> (row - earlier)) + 1));
  }
  for (int step = index; step > 0; step /= 2) cases.push_back(symbol_line(row, index - step + 1));
  for (int bit = row_length(row); bit > 0; bit /= 2) {
    if ((index & bit) != 0) cases.push_back(symbol_line(row, index - bit + 1));
  }
  return cases;
}

}  // namespace

Problem symbol_problem() {
  return {
      .name = "symbol",
      .method = "kthGrammar",
      .returns = "the number 0 or 1",
      .suites = {{kExamples, symbol_examples},
                 {kSmallCases, small_rows},
                 {"misplaces-the-middle", positions_beside_halves},
                 {"mirrors-the-row", random_positions<9, 14, 20>},
                 {"builds-the-rows", last_positions},
                 {"loses-bits-of-k", positions_past_powers},
                 {kLargestCases, largest_rows}},
      .expected = [](const Case& line) { return std::to_string(symbol_answer(line)); },
      .fault =
          [](const Case& line, std::string_view answer) {
            return fault_unless_number(answer, symbol_answer(line));
          },
      .smaller = earlier_symbols,
      .scale = {"the row",
                "row",
                {2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, kLastRow},
                [](Random& random, int row) {
                  return symbol_line(row, random.between(row_length(row - 1) + 1, row_length(row)));
                }},
  };
}

}  // namespace quintet::check
