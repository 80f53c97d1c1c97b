// The still pictures of slide, swap, split and symbol.

#include <fmt/format.h>

#include "support/harness.hpp"

namespace quintet::test {
namespace {

using ::testing::AllOf;
using ::testing::Not;

std::string still_of(Words words) {
  const ScratchFolder folder;
  words.insert(words.end(), {"--picture", folder / "still.svg"});
  answer(words);
  return read_file(folder / "still.svg");
}

TEST(Stills, StayNarrowEnoughForAPhone) {
  std::vector<Words> cases{{"symbol", "10^50", "10^40", "--title", std::string(300, 'w')},
                           {"symbol", "inf", "10^18", "--preset", "fibonacci"}};
  for (const char* const size : {"3x3", "6x6", "2x40"})
    cases.push_back(
        {"slide", answer({"generate", "slide", "--size", size}), "--fast", "--time-limit", "0.01"});
  for (const char* const problem : {"swap", "split"}) {
    for (const char* const size : {"9", "50", "2000"}) {
      for (const std::string& line :
           lines_of(answer({"generate", problem, "--size", size, "--count", "3"})))
        cases.push_back({problem, line});
    }
  }
  for (const Words& words : cases) {
    const std::string svg = still_of(words);
    EXPECT_LE(std::stod(svg.substr(svg.find("width=\"") + 7)), 480) << words[0] << ' ' << words[1];
  }
}

TEST(Stills, ShowTheSteps) {
  EXPECT_THAT(still_of({"slide", "1 2 3/0 4 5"}),
              AllOf(HasSubstr(">start<"), HasSubstr(">4 left<"), HasSubstr(">5 left<")));
  EXPECT_THAT(still_of({"swap", "RXX", "XXR"}),
              AllOf(HasSubstr(">round 1<"), Not(HasSubstr(">round 2<")), HasSubstr(">END<")));
  EXPECT_THAT(still_of({"symbol", "6", "22"}), HasSubstr("K − 1 is 10101 in binary, with 3 ones"));
}

TEST(Stills, TheTurtleDrawsMovesTurnsAndBranches) {
  const auto drawn = [](const std::string& letters) {
    return still_of({"symbol", "2", "--row", "--rules", "A=" + letters, "--turtle", "90"});
  };
  EXPECT_THAT(drawn("F+Gx+F"), HasSubstr("\"M3 397 397 397 397 3 3 3\""));
  EXPECT_THAT(drawn("]F-fF"), HasSubstr("\"M3 3 200 3M200 200 200 397\""));
  EXPECT_THAT(drawn("F[+F]F"), HasSubstr("\"M200 397 200 200 3 200M200 200 200 3\""));

  const ScratchFolder folder;
  const auto refused = [&](const char* row, const char* rules, const char* degrees, int exit) {
    return refusal({"symbol", row, "--row", "--rules", rules, "--turtle", degrees, "--picture",
                    folder / "a.svg"},
                   exit);
  };
  EXPECT_THAT(refused("3", "0=01", "90", 2), HasSubstr("only for F and G"));
  EXPECT_THAT(refused("3", "F=FF", "nan", 2), HasSubstr("a number of degrees"));
  EXPECT_THAT(refused("99", "F=FF", "90", 3), HasSubstr("at most 1,000,000 symbols"));
  EXPECT_EQ(folder.entries(), 0);
}

}  // namespace
}  // namespace quintet::test
