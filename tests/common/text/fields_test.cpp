#include "common/text/fields.hpp"

#include <gmock/gmock.h>

#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

/// The two values apart by a bar, or the error.
std::string tree_and_key(const std::string& input) try {
  const std::array<Field, 2> fields = {{{"TREE", {"root"}}, {"V", {"V", "target"}}}};
  const auto values = split_fields(Text(input), fields);
  return std::string(values[0].view()) + "|" + std::string(values[1].view());
} catch (const InputError& error) {
  return error.what();
}

TEST(Fields, ReadsTheInputHoweverItWasPasted) {
  for (const char* input : {
           "root = [2, 1], V = -1",
           "Input: root = [2, 1], target = -1\n",
           "**Input:** root = [2, 1], target = -1\n**Output:** [[],[2,1]]",
           "Example 1:\n\nInput: root=[2, 1],target=-1\nOutput: [[],[2,1]]\nExplanation: no key",
           "Input\nroot =\n[2, 1]\ntarget =\n-1\n",
           "v = -1; root = [2, 1];",
           "```\nroot = [2, 1], V = -1\n```",
           "root\u00A0=\u00A0[2, 1], V = \u22121",
           "[2, 1] -1",
           "[2, 1], -1",
           "# a tree\r\n[2, 1]\r\n\r\n-1\r\n",
       }) {
    EXPECT_EQ(tree_and_key(input), "[2, 1]|-1") << input;
  }
  EXPECT_EQ(tree_and_key("[2,\n1]\n5"), "[2,\n1]|5");
  EXPECT_EQ(tree_and_key("2 1\n5"), "2 1|5");
  EXPECT_EQ(tree_and_key(R"("a, b" "")"), R"("a, b"|"")");
}

TEST(Fields, OnlyAnExamplesOutputIsCutOff) {
  const auto grid = [](const std::string& input) {
    const std::array<Field, 1> fields = {{{"GRID", {"grid"}}}};
    return std::string(trim(split_fields(Text(input), fields)[0].view()));
  };
  for (const char* table : {"1,2\n# Output: old\n3,4", "1,2 # Output: old\n3,4",
                            "Model Output\n1,2", "Survey 2024\nOutput: heights\n1,2"}) {
    EXPECT_EQ(grid(table), table);
  }
  EXPECT_EQ(grid("1,2\nOutput: 2"), "1,2");
  EXPECT_EQ(grid("grid = [[1]] Output: 1"), "[[1]]");
  EXPECT_EQ(grid("# Output: below\nInput\ngrid =\n[[1]]\nOutput\n1"), "[[1]]");
}

TEST(Fields, NamesWhatIsWrongAndWhere) {
  EXPECT_EQ(tree_and_key("root = [1]"), "line 1, column 11: V is missing");
  EXPECT_EQ(tree_and_key("V = 1, target = 2"), "line 1, column 8: V is given twice");
  EXPECT_EQ(tree_and_key("root = [1],\nkey = 2"),
            "line 2, column 1: 'key' is no name of TREE and V");
  EXPECT_EQ(tree_and_key("[1]"), "line 1, column 4: V is missing; the input is TREE and V");
  EXPECT_EQ(tree_and_key("[1,2 3").substr(0, 16), "line 1, column 6");
  EXPECT_EQ(tree_and_key(std::string(100'000, '[')),
            "line 1, column 3: found '[', but expected a value; brackets nest no deeper than rows "
            "of a grid");
  EXPECT_EQ(tree_and_key("[1] 2 3"),
            "line 1, column 7: '3' is a value too many; the input is TREE and V");
}

}  // namespace
}  // namespace quintet::notation
