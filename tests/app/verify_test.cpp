#include "support/harness.hpp"

namespace quintet::test {
namespace {

/// Each line of `verify`'s output, up to the name of the command or the message.
Words verdicts_on(const std::string& results) {
  Words verdicts = lines_of(run({"verify", "-"}, results).out);
  for (std::string& line : verdicts) line.erase(line.find_first_of(",:", line.find("line")));
  return verdicts;
}

TEST(Verify, TakesIndentedResultsAndArrays) {
  const nlohmann::json result = json_result({"swim", "[[1]]"});
  const std::string line = result.dump();
  const std::string indented = result.dump(2);
  const auto after_it = [&](std::size_t more) {
    return "ok: line " + std::to_string(lines_of(indented).size() + more);
  };
  EXPECT_EQ(verdicts_on(indented + "\n" + indented), (Words{"ok: line 1", after_it(1)}));
  EXPECT_EQ(verdicts_on(nlohmann::json{result, result}.dump(2)),
            (Words{"ok: line 2", after_it(2)}));
  EXPECT_EQ(verdicts_on("\xEF\xBB\xBF[" + line + ", " + line + "]"),
            (Words{"ok: line 1", "ok: line 1"}));
  EXPECT_EQ(verdicts_on("[\n" + line + ",\n"), (Words{"ok: line 2", "error: line 1"}));
}

TEST(Verify, ACutResultSpoilsNoLaterOne) {
  const std::string line = answer({"swim", "[[1]]", "--json"});
  std::string results;
  Words expected;
  for (std::size_t kept = 1; kept < line.size(); ++kept) {
    results += line.substr(0, kept) + "\n" + line + "\n";
    expected.push_back("error: line " + std::to_string(2 * kept - 1));
    expected.push_back("ok: line " + std::to_string(2 * kept));
  }
  EXPECT_EQ(verdicts_on(results), expected);
}

}  // namespace
}  // namespace quintet::test
