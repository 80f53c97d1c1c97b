#include "support/harness.hpp"

namespace quintet::test {
namespace {

/// Each line holds `args` and `stdout`, and `stdin` and `exit` where they matter.
void expect_known_answers(const std::filesystem::path& file) {
  const auto lines = lines_of(read_file(file));
  ASSERT_FALSE(lines.empty());
  for (const std::string& line : lines) {
    SCOPED_TRACE(line);
    const auto known = nlohmann::json::parse(line);
    const auto arguments = known.at("args").get<Words>();
    const std::string input = known.value("stdin", "");
    if (const int exit = known.value("exit", 0); exit != 0) {
      EXPECT_THAT(refusal(arguments, exit, input), StartsWith("error: "));
      continue;
    }
    EXPECT_EQ(answer(arguments, input), known.at("stdout").get<std::string>());
    const Finished verdict = verify(json_result(arguments, input));
    EXPECT_EQ(verdict.exit, 0) << verdict.out;
  }
}

TEST(KnownCases, EdgeCasesHoldAndVerify) {
  expect_known_answers(source_folder() / "tests/app/edge_cases.jsonl");
}

TEST(KnownCases, ContestCasesHoldAndVerify) {
  SKIP_WITHOUT_DATA();
  expect_known_answers(data_folder() / "contest.jsonl");
}

}  // namespace
}  // namespace quintet::test
