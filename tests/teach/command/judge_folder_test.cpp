#include <sys/stat.h>

#include "teach/command/judge_support.hpp"

namespace quintet::test {
namespace {

class JudgeFolder : public ::testing::Test {
 protected:
  Finished judge_all(const std::string& problem, Words options = {}) {
    options.insert(options.begin(),
                   {"judge", problem, work_.path(), "--time-limit", "120", "--shrink-limit", "0"});
    return run_with_quick_tools(options);
  }

  ScratchFolder work_;
  ScratchFolder marks_;
};

TEST_F(JudgeFolder, EachFileGetsARowAndNoBadOneStopsTheRest) {
  std::filesystem::create_directory(work_ / "late");
  work_.write("late/zoe.py", symbol_solution_with("pass"));
  work_.write("ann.py", symbol_solution_with("if n == 3: return 7"));
  work_.write("bob.py", "print 1");
  work_.write("cy.py", std::string("\x7f"
                                   "ELF\0\0\1\0\0\0\0\2\3",
                                   13));
  mkfifo((work_ / "di.py").c_str(), 0600);
  std::filesystem::create_symlink("nowhere", work_ / "ed.py");
  work_.write("notes.txt", "");
  work_.write("._ann.py", "");

  const Finished finished = judge_all("symbol");
  EXPECT_EQ(finished.exit, 1);
  EXPECT_THAT(finished.out,
              ::testing::MatchesRegex("file,verdict,groups_passed,groups,seconds,input\n"
                                      "ann.py,wrong answer,1,7,[0-9.]+,3 1\n"
                                      "bob.py,compile error,0,7,0.000,\n"
                                      "cy.py,error,0,7,0.000,\n"
                                      "di.py,error,0,7,0.000,\n"
                                      "ed.py,error,0,7,0.000,\n"
                                      "late/zoe.py,accepted,7,7,[0-9.]+,\n"));
  EXPECT_THAT(finished.err, HasSubstr("'notes.txt' is left out"));
  EXPECT_THAT(finished.err, HasSubstr("'di.py' was not judged"));
  EXPECT_THAT(finished.err, HasSubstr("'bob.py': this is Python 2"));
}

TEST_F(JudgeFolder, NamesAndInputsStayTextInASpreadsheet) {
  const std::string code = "class Solution: canTransform = lambda self, a, b: False";
  work_.write("=SUM(1,2).py", code);
  work_.write("@\"a\"\nb.py", code);
  const std::string table = marks_ / "marks.csv";
  EXPECT_EQ(judge_all("swap", {"--table", table}).out, "0 of 2 accepted\n");
  EXPECT_THAT(read_file(table), HasSubstr("\n\"'=SUM(1,2).py\",wrong answer,0,9,"));
  EXPECT_THAT(read_file(table), HasSubstr("\n\"'@\"\"a\"\"\nb.py\",wrong answer,"));
  EXPECT_THAT(read_file(table), ::testing::EndsWith(R"(,"""X"" ""X""")"
                                                    "\n"));
}

TEST_F(JudgeFolder, AllAcceptedIsExitCodeZeroAndATableIsReplacedOnlyOnRequest) {
  work_.write("a.py", symbol_solution_with("pass"));
  const std::string table = marks_.write("marks.csv", "old");
  EXPECT_EQ(judge_all("symbol", {"--table", table}).exit, 2);
  EXPECT_EQ(read_file(table), "old");

  const Finished finished = judge_all("symbol", {"--table", table, "--overwrite", "--json"});
  EXPECT_EQ(finished.exit, 0);
  EXPECT_THAT(read_file(table), HasSubstr("a.py,accepted,7,7,"));
  const nlohmann::json row = nlohmann::json::parse(finished.out)["table"][0];
  EXPECT_EQ(row["file"], "a.py");
  EXPECT_EQ(row["verdict"], "accepted");
}

TEST_F(JudgeFolder, BadUsageNamesItsCause) {
  EXPECT_THAT(refusal({"judge", "swim", work_.path()}), HasSubstr("holds no .cpp, .py"));
  EXPECT_THAT(refusal({"judge", "swim", work_.path(), "--growth"}), HasSubstr("one solution"));
  EXPECT_THAT(refusal({"judge", "swim", work_.path(), "--table", "a.xlsx"}), HasSubstr(".csv"));
  EXPECT_THAT(refusal({"judge", "swim", "a.py", "--table", "a.csv"}), HasSubstr("FOLDER"));
}

}  // namespace
}  // namespace quintet::test
