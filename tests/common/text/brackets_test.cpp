#include "common/text/brackets.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

/// The shape and the items, or the error.
std::string bracket_summary(const std::string& input) try {
  std::string items;
  const auto shape = read_brackets(Text(input), [&](auto item) { items.append(" ").append(item); });
  return fmt::format("{}x{}{}:{}", shape.rows, shape.columns, shape.flat ? " flat" : "", items);
} catch (const InputError& error) {
  return error.what();
}

TEST(Brackets, ReadsEachLanguagesForm) {
  for (const char* input : {
           "[[0,-2],[1,3]]",
           " [ [0, -2,],\n  [1, 3], ]\n",
           "{{0, -2}, // top\n {1, 3}};",
           "((0, -2), (1, 3))",
           "[[ 0 -2]\n [ 1  3]]",
           "array([[ 0, -2],\n       [ 1,  3]], dtype=int32)",
           "np.array([[0,-2],[1,3]])",
           "[[np.int64(0), np.int64(-2)], [np.int64(1), np.int64(3)]]",
           "[[“0”,“\u22122”],['1','3']]",
           "\"[[0,-2],[1,3]]\"",
       }) {
    EXPECT_TRUE(is_bracketed(Text(input).view())) << input;
    EXPECT_EQ(bracket_summary(input), "2x2: 0 -2 1 3") << input;
  }
  EXPECT_EQ(bracket_summary("[]"), "1x0 flat:");
  EXPECT_EQ(bracket_summary("[1,None]"), "1x2 flat: 1 None");
  EXPECT_FALSE(is_bracketed("dem (1).tif"));
}

TEST(Brackets, RefusesWhatCouldBeMisread) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[[0,2],[1]]", "column 8: row 1 has 1 value, but the rows before it have 2"},
      {"[1,,2]", "column 4: found ',', but expected a value"},
      {"[1 000, 2 000]", "column 9: some values are separated by commas"},
      {"[1, 2,000]", "column 5: this may be one number or two"},
      {"[[1 2 ... 9]]", "column 7: '...' stands for values"},
      {"[[1,2]", "column 1: this '[' is never closed"},
      {"[1,2}", "column 5: found '}', but expected ']'"},
      {"[[1],2]", "column 6: found '2', but expected '[' to begin a row"},
      {"[1] [2]", "column 5: found '[', but expected nothing after"},
      {std::string(100'000, '['), "column 3: found '[', but expected a value"},
  };
  for (const auto& [input, message] : cases) {
    EXPECT_THAT(bracket_summary(input), ::testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace quintet::notation
