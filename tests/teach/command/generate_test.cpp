#include <map>

#include "support/harness.hpp"

namespace quintet::test {
namespace {

TEST(Generate, ASeedGivesTheSameCasesEverywhere) {
  const std::map<std::string, std::string> recorded{
      {"swim", "[[14,6,4,2],[5,11,13,1],[3,12,15,10],[8,0,9,7]]\t14"},
      {"slide", "[[2,0,1],[3,5,4]]\t18"},
      {"swap", "\"RRXXRRXXRR\" \"XXXXRRRRRR\"\ttrue"},
      {"split",
       "[5,2,26,null,null,7,27,null,18,null,null,8] "
       "25\t[[5,2,7,null,null,null,18,8],[26,null,27]]"},
      {"symbol", "5 4\t0"}};
  for (const auto& [problem, line] : recorded) {
    EXPECT_EQ(answer({"generate", problem, "--seed", "7", "--answers"}), line);
    EXPECT_NE(answer({"generate", problem, "--count", "3", "--seed", "7"}),
              answer({"generate", problem, "--count", "3", "--seed", "8"}));
  }
}

TEST(Generate, BatchReadsThemBackToTheSameAnswers) {
  const std::map<std::string, Words> sizes{{"swim", {"1", "1x9", "7X1", "5×8", "60x60"}},
                                           {"slide", {"1x1", "1x5", "4x1", "2x3", "3"}},
                                           {"swap", {"1", "10", "20000"}},
                                           {"split", {"1", "7", "2000"}},
                                           {"symbol", {"1", "2", "30", "65", "30000"}}};
  for (const auto& [problem, tried] : sizes) {
    for (const std::string& size : tried) {
      const Words words{"generate", problem, "--size", size, "--count", "12"};
      const std::string cases = answer(words);
      const Words lines = lines_of(cases);
      const Words answers = lines_of(answer({problem, "--batch", "-"}, cases));
      ASSERT_EQ(answers.size(), 12) << problem << " " << size;
      std::string expected;
      for (std::size_t i = 0; i < lines.size(); ++i)
        expected += lines[i] + "\t" + answers[i] + "\n";
      Words with_answers = words;
      with_answers.emplace_back("--answers");
      EXPECT_EQ(run(with_answers).out, expected) << problem << " " << size;
    }
  }
}

TEST(Generate, SizesAreRowsByColumnsOrACount) {
  const auto grid = nlohmann::json::parse(answer({"generate", "swim", "--size", "2x5"}));
  EXPECT_EQ(grid.size(), 2);
  EXPECT_EQ(grid[0].size(), 5);
  EXPECT_EQ(answer({"generate", "swap", "--size", "40"}).size(), 2 * 40 + 5);
  EXPECT_THAT(answer({"generate", "symbol", "--size", "99"}), StartsWith("99 "));
  EXPECT_EQ(run({"generate", "split", "--count", "0"}).out, "");
}

TEST(Generate, EachSolvableBoardIsAsLikelyAsAnother) {
  std::map<std::string, int> counts;
  for (const std::string& line :
       lines_of(answer({"generate", "slide", "--size", "2x2", "--count", "6000", "--answers"}))) {
    EXPECT_THAT(line, Not(HasSubstr("-1")));
    ++counts[line];
  }
  EXPECT_EQ(counts.size(), 12);
  for (const auto& [line, count] : counts) EXPECT_NEAR(count, 500, 80) << line;
}

TEST(Generate, SwapHasPlentyOfEachAnswer) {
  const Words answers = lines_of(answer(
      {"swap", "--batch", "-"}, answer({"generate", "swap", "--size", "100", "--count", "200"})));
  EXPECT_NEAR(static_cast<double>(std::ranges::count(answers, "true")), 100, 50);
}

TEST(Generate, BadSizesAreRefusedAtOnce) {
  for (const char* size : {"0", "-3", "3x", "x3", "2.5", "3x3x3", "many", ""}) {
    EXPECT_THAT(refusal({"generate", "swim", "--size", size}), HasSubstr("size")) << size;
  }
  EXPECT_THAT(refusal({"generate", "swap", "--size", "3x3"}), HasSubstr("a whole number"));
  EXPECT_THAT(refusal({"generate", "slide", "--size", "201x2"}, 3), HasSubstr("200 on a side"));
  EXPECT_THAT(refusal({"generate", "swim", "--size", "4000"}, 3), HasSubstr("10,000,000 cells"));
  EXPECT_THAT(refusal({"generate", "symbol", "--size", std::string(30, '9')}, 3),
              HasSubstr("30,000"));
  EXPECT_THAT(refusal({"generate"}), HasSubstr("the problem first"));
}

}  // namespace
}  // namespace quintet::test
