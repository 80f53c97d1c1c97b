#include <array>
#include "support/harness.hpp"

namespace quintet::test {
namespace {

constexpr std::array kLessonNames{"swim", "slide", "swap", "split", "symbol"};

TEST(Learn, ListsEveryLesson) {
  const std::string list = answer({"learn"});
  for (const std::string problem : kLessonNames) EXPECT_THAT(list, HasSubstr("  " + problem));
  EXPECT_THAT(list, HasSubstr("  split   A search tree cut in two at a key\n"));
}

TEST(Learn, EachPartHoldsItselfAndNoneThatComesLater) {
  for (const std::string problem : kLessonNames) {
    const std::string statement = answer({"learn", problem});
    EXPECT_THAT(statement, HasSubstr("Constraints: "));
    EXPECT_THAT(statement, HasSubstr("\nThe obvious method\n---"));
    EXPECT_THAT(statement, Not(HasSubstr("Hint")));
    for (const std::string number : {"1", "2", "3"}) {
      const std::string hint = answer({"learn", problem, "--hint", number});
      EXPECT_THAT(hint, StartsWith("Hint " + number + "\n------\n\n"));
      EXPECT_EQ(hint.find("Why") != std::string::npos, number == "3") << hint;
      EXPECT_THAT(hint, ::testing::AllOf(Not(HasSubstr("<")), Not(HasSubstr("```"))));
      for (const std::string& line : lines_of(statement + "\n" + hint)) EXPECT_LE(line.size(), 80);
    }
  }
}

TEST(Learn, TheCommandsInTheLastHintsWork) {
  for (const std::string problem : kLessonNames) {
    const std::string command = "    quintet " + problem;
    Words lines = lines_of(answer({"learn", problem, "--hint", "3"}));
    std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(command); });
    EXPECT_FALSE(lines.empty()) << problem;
    for (const std::string& line : lines) EXPECT_EQ(run_shell(line).exit, 0) << line;
  }
}

TEST(Learn, TheDefaultLanguageIsCpp) {
  EXPECT_EQ(answer({"learn", "swap", "--starter"}),
            answer({"learn", "swap", "--starter", "--language", "cpp"}));
  EXPECT_THAT(answer({"learn", "swap", "--language", "rust"}), HasSubstr("judge swap mine.rs"));
}

TEST(Learn, BadUsageNamesItsCause) {
  EXPECT_THAT(refusal({"learn", "symbl"}), HasSubstr("did you mean 'symbol'"));
  EXPECT_THAT(refusal({"learn", "--hint", "1"}), HasSubstr("the problem first"));
  EXPECT_THAT(refusal({"learn", "swim", "java"}), HasSubstr("'java' has no place"));
  EXPECT_THAT(refusal({"learn", "swim", "--hint", "4"}), HasSubstr("--hint"));
  EXPECT_THAT(refusal({"learn", "swim", "--language", "cobol"}), HasSubstr("javascript"));
  EXPECT_THAT(refusal({"learn", "swim", "--starter", "--solution"}), HasSubstr("--starter"));
}

}  // namespace
}  // namespace quintet::test
