// Source files as people paste and name them, and the report that they get.

#include "teach/command/judge_support.hpp"

namespace quintet::test {
namespace {

class JudgeSource : public ::testing::Test {
 protected:
  nlohmann::json judge_python(const std::string& code, const std::string& problem = "symbol") {
    return judged({problem, folder_.write("mine.py", code)});
  }

  Finished report_on(const std::string& problem, const std::string& name, const std::string& code) {
    return run_with_quick_tools({"judge", problem, folder_.write(name, code), "--time-limit", "120",
                                 "--shrink-limit", "0"});
  }

  ScratchFolder folder_;
};

TEST_F(JudgeSource, AcceptsOnOneLineAndSaysThatItIsNoSandbox) {
  const Finished finished = report_on("symbol", "mine.py", symbol_solution_with("pass"));
  EXPECT_EQ(finished.exit, 0);
  EXPECT_EQ(finished.out, "accepted\n");
  EXPECT_THAT(finished.err, HasSubstr("no sandbox"));
}

TEST_F(JudgeSource, ShowsAFailureWithACommandThatAShellReadsBack) {
  const Finished finished =
      report_on("split", "mine.py",
                "class Solution:\n"
                "    def splitBST(self, root, target): return [None, None]\n");
  EXPECT_EQ(finished.exit, 1);
  EXPECT_EQ(finished.out,
            "wrong answer\n"
            "  found by: examples\n"
            "  input:    [0] 0\n"
            "  expected: [[0],[]]\n"
            "  actual:   [[],[]]\n"
            "  reason:   key 0 is in neither tree\n"
            "  explain:  quintet split '[0]' 0 --explain\n");
}

TEST_F(JudgeSource, TakesWhatPagesAndEditorsDoToCode) {
  EXPECT_EQ(judged_summary(judge_python("\xEF\xBB\xBF```python\r\n"
                                        "  class Solution:\r\n"
                                        "\u00A0 \u00A0 def kthGrammar(self, n, k):\u200B\r\n"
                                        "      return bin(k \u2212 1).count(\u201C1\u201D) % 2\r\n"
                                        "```")),
            "accepted");
  EXPECT_EQ(judged_summary(judge_python(symbol_solution_with("'it\u2019s fine'"))), "accepted");
}

TEST_F(JudgeSource, SuppliesTheUsualNamesAndLeavesTheBuiltInOnesAlone) {
  EXPECT_EQ(judged_summary(judge_python(
                "from __future__ import annotations\nimport math\n" +
                symbol_solution_with("List, Optional, deque, defaultdict, heapq.heappop, math.inf, "
                                     "functools.cache, reduce, bisect_left, pow(2, 3, 5)") +
                "if __name__ == '__main__': input()\n")),
            "accepted");
}

TEST_F(JudgeSource, PrintsAreHarmless) {
  EXPECT_EQ(judged_summary(judge_python(
                "import os\nprint('loaded')\n" +
                symbol_solution_with("print(k); print(n, file=sys.stderr); sys.stdout.write('1'); "
                                     "os.write(1, b'0\\n' * 9999); os.write(2, b'e' * 9999)"))),
            "accepted");
}

TEST_F(JudgeSource, DeepRecursionWorksAndEndlessRecursionCrashes) {
  const std::string deep = "@cache\ndef deep(n): return n and deep(n - 1)\n";
  EXPECT_EQ(judged_summary(judge_python(deep + symbol_solution_with("n == 30 and deep(50000)"))),
            "accepted");
  nlohmann::json result = judge_python(symbol_solution_with("self.kthGrammar(n, k)"));
  EXPECT_EQ(judged_summary(result), "crash at 1 1");
  EXPECT_THAT(result["failure"].value("messages", ""), HasSubstr("RecursionError"));
  EXPECT_TRUE(result["failure"]["notes"].empty());
}

TEST_F(JudgeSource, RecursionThatPythonStopsEarlyGetsANote) {
  EXPECT_THAT(report_on("symbol", "mine.py", symbol_solution_with("raise RecursionError")).out,
              HasSubstr("note:     Python 3.12 and 3.13 stop recursion early"));
}

TEST_F(JudgeSource, EachCaseGetsANewSolution) {
  EXPECT_EQ(judged_summary(judge_python(symbol_solution_with("assert not vars(self); self.k = k"))),
            "accepted");
}

TEST_F(JudgeSource, ACrashShowsTheSolutionsOwnLines) {
  const Finished finished = report_on("symbol", "mine.py", symbol_solution_with("1 / (k - 3)"));
  EXPECT_THAT(finished.out, StartsWith("crash\n  found by: small\n  input:    3 3\n"));
  EXPECT_THAT(finished.out, HasSubstr("mine.py\", line 3"));
  EXPECT_THAT(finished.out, HasSubstr("ZeroDivisionError"));
  EXPECT_THAT(finished.out, Not(HasSubstr("driver")));
}

TEST_F(JudgeSource, OddEndingsGetTheirOwnVerdicts) {
  for (const auto& [statement, summary] : {std::pair{"n > 1 and sys.exit(0)", "crash at 2 1"},
                                           {"n > 1 and bytes(1 << 60)", "memory limit at 2 1"},
                                           {"if n > 1: return '0'", "wrong answer at 2 1"},
                                           {"if n > 1: return None", "wrong answer at 2 1"}}) {
    EXPECT_EQ(judged_summary(judge_python(symbol_solution_with(statement))), summary) << statement;
  }
}

TEST_F(JudgeSource, ACycleInAReturnedTreeIsAWrongAnswer) {
  nlohmann::json result = judge_python(
      "class Solution:\n  def splitBST(self, root, v):\n    root.left = root\n    return root, "
      "None",
      "split");
  EXPECT_EQ(judged_summary(result), "wrong answer at [0] 0");
  EXPECT_THAT(result["failure"].value("reason", ""), HasSubstr("node 0 is reached twice"));
}

TEST_F(JudgeSource, ListsOfKeysAreNoTrees) {
  nlohmann::json result = judge_python(
      "class Solution:\n  def splitBST(self, root, v): return [[root.val], []]", "split");
  EXPECT_EQ(judged_summary(result), "wrong answer at [0] 0");
  EXPECT_EQ(result["failure"]["actual"], "[[0], []]");
  EXPECT_THAT(result["failure"].value("reason", ""), HasSubstr("must return two TreeNodes"));
}

TEST_F(JudgeSource, Python2IsCalledSo) {
  for (const std::string& code :
       {symbol_solution_with("xrange(n)"), symbol_solution_with("print k"),
        symbol_solution_with("{}.iteritems()"),
        std::string("class Solution(object):\n  def kthGrammar(self, n, k): return (k - 1) / 2")}) {
    EXPECT_THAT(report_on("symbol", "mine.py", code).out,
                ::testing::ContainsRegex("  note: [^\n]*Python 2"))
        << code;
  }
  EXPECT_THAT(report_on("symbol", "mine.py", symbol_solution_with("1 / 0")).out,
              Not(HasSubstr("Python 2")));
}

TEST_F(JudgeSource, RunningOutOfMemoryPointsToTheLesson) {
  EXPECT_EQ(judge_python(symbol_solution_with("bytes(1 << 60)"))["failure"]["hint"],
            "quintet learn symbol --hint 1");
  EXPECT_EQ(judge_python(symbol_solution_with("return 7"))["failure"]["hint"], nullptr);
}

TEST_F(JudgeSource, ALargeFailingInputIsSavedToAFileThatExplainReads) {
  std::filesystem::create_directory(folder_ / "it's here");
  folder_.write("mine.py", answer({"learn", "swim", "--solution", "--language", "python"}) +
                               "\nright = Solution.swimInWater\n"
                               "Solution.swimInWater = lambda s, g: right(s, g) + (len(g) > 11)");
  const std::string report = terminal_output(
      folder_, "TMPDIR=\"it's here\" quintet judge swim mine.py -q --time-limit 120");
  const Words lines = lines_of(report);
  ASSERT_GE(lines.size(), 6) << report;
  EXPECT_LT(report.size(), 700);
  EXPECT_THAT(lines[2], ::testing::MatchesRegex("  input: .* characters, saved in .*txt"));
  constexpr std::size_t kLabelWidth = 12;
  EXPECT_THAT(run_shell(lines.back().substr(kLabelWidth)).out,
              StartsWith(lines[3].substr(kLabelWidth) + "\n"));
}

TEST_F(JudgeSource, GrowthHasAPointForEachSizeUpToACrash) {
  nlohmann::json result = judged(
      {"symbol", "--growth", folder_.write("mine.py", symbol_solution_with("assert n < 9"))});
  std::vector<int> sizes;
  for (const nlohmann::json& point : result["growth"]["points"]) sizes.push_back(point["n"]);
  EXPECT_THAT(sizes, ::testing::ElementsAre(2, 4, 6, 8));
  EXPECT_TRUE(result["growth"]["model"].is_string());
}

TEST_F(JudgeSource, AFailureThatNeedsAnEarlierCaseNamesIt) {
  const Finished finished = report_on(
      "symbol", "mine.py",
      "rows = set()\n" + symbol_solution_with("rows.add(n); assert not (n == 7 and 5 in rows)"));
  EXPECT_THAT(finished.out, ::testing::ContainsRegex("small\n  after: +5 [0-9]+\n  input: +7 1\n"));
  EXPECT_THAT(finished.out, HasSubstr("only after earlier cases"));
}

TEST_F(JudgeSource, AFailureThatDoesNotRecurIsCalledSo) {
  const std::string once = folder_.write("once", "");
  nlohmann::json result =
      judge_python("import os\n" + symbol_solution_with("if k == 9 and os.path.exists('" + once +
                                                        "'): return os.remove('" + once + "')"));
  EXPECT_EQ(judged_summary(result), "wrong answer at 5 9");
  EXPECT_EQ(result["failure"]["recurs"], false);
}

TEST_F(JudgeSource, ALargeFailureShrinksWithinTheConstraints) {
  nlohmann::json result = judge_python(
      "class Solution:\n"
      "  def canTransform(self, a, b):\n"
      "    assert len(a) == len(b) < 150\n"
      "    s, t = ([(c, i * (c == 'R' or -1)) for i, c in enumerate(x) if c != 'X'] for x in (a, "
      "b))\n"
      "    return len(s) == len(t) and all(p[0] == q[0] and p <= q for p, q in zip(s, t))\n",
      "swap");
  EXPECT_EQ(result["answer"], "crash");
  EXPECT_EQ(result["failure"]["found_by"], "largest");
  EXPECT_EQ(result["failure"].value("input", "").size(), 2 * 150 + 5);
}

TEST_F(JudgeSource, ACppCompileErrorShowsTheUsersOwnFileAndLine) {
  const std::string name = "my \"$(touch x)\" try.cpp";
  const Finished finished = report_on("symbol", name,
                                      "\xEF\xBB\xBF"
                                      "class Solution {\r\n\u00A0public:\r\n"
                                      "  int kthGrammar(int n, int k) { return row; }\r\n};");
  EXPECT_EQ(finished.exit, 1);
  EXPECT_THAT(finished.out, StartsWith("compile error\n"));
  EXPECT_THAT(finished.out, HasSubstr(name + ":3:"));
  EXPECT_THAT(finished.out, Not(HasSubstr(name + ":2:")));
}

TEST_F(JudgeSource, AnIndexOutOfRangeInCppIsACrashWithAMessage) {
  if (kSanitized) GTEST_SKIP() << "the time goes to the compiler, which is not sanitized";
  const Finished finished = report_on(
      "symbol", "mine.cpp",
      "struct Solution { int kthGrammar(int n, int k) { return vector{0, 1, 1, 0}[k - 1]; } };");
  EXPECT_THAT(finished.out, StartsWith("crash\n  found by: examples\n  input:    4 5\n"));
  EXPECT_THAT(finished.out, HasSubstr("size()"));
}

TEST_F(JudgeSource, PythonHasCompileErrorsToo) {
  for (const auto& [code, message] :
       {std::pair{"class Solution:\n  def f(:\n", "mine.py\", line 2"},
        {"", "no class Solution"},
        {"class Solution: pass", "no method kthGrammar"}}) {
    const Finished finished = report_on("symbol", "mine.py", code);
    EXPECT_EQ(finished.exit, 1);
    EXPECT_THAT(finished.out, StartsWith("compile error\n"));
    EXPECT_THAT(finished.out, HasSubstr(message));
  }
}

TEST_F(JudgeSource, FileNamesReachNoShellAndNoTemporaryFileIsLeft) {
  folder_.write("-a $(touch x); b.py", symbol_solution_with("pass"));
  folder_.write("random.py", "raise SystemExit('a neighbour was imported')");
  const Finished finished = run_shell("cd '" + folder_.path().string() +
                                      "' && TMPDIR=. quintet judge symbol --time-limit 30 -- -a*");
  EXPECT_EQ(finished.out, "accepted\n") << finished.err;
  EXPECT_EQ(folder_.entries(), 2);
}

TEST_F(JudgeSource, AMissingOrBrokenToolIsNoVerdict) {
  for (const auto& [name, setting, message] : {std::tuple{"a.cpp", "CXX=/no/such/c++", "$CXX"},
                                               {"a.py", "PYTHON=/no/such/python", "$PYTHON"},
                                               {"a.java", "JAVAC=/no", "default-jdk-headless"},
                                               {"a.go", "GO=/no", "golang-go"},
                                               {"a.js", "NODE=/no", "nodejs"},
                                               {"a.rs", "RUSTC=/no", "package rustc"},
                                               {"a.cpp", "CXX=env false", "no fault of the"},
                                               {"a.py", "PYTHON=false", "no fault of the"}}) {
    const Finished finished = run({"judge", "swim", folder_.write(name, "")}, "", {setting});
    EXPECT_EQ(finished.exit, 2) << setting;
    EXPECT_EQ(finished.out, "");
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
}

TEST_F(JudgeSource, BadUsageNamesItsCause) {
  const std::string file = folder_.write("a.py", "");
  EXPECT_THAT(refusal({"judge"}), HasSubstr("the problem first"));
  EXPECT_THAT(refusal({"judge", "swom", file}), HasSubstr("did you mean 'swim'"));
  EXPECT_THAT(refusal({"judge", "swim"}), HasSubstr("SOLUTION"));
  EXPECT_THAT(refusal({"judge", "swim", file, "--", "cat"}), HasSubstr("either"));
  EXPECT_THAT(refusal({"judge", "swim", "main.rb"}), HasSubstr("put -- before it"));
  EXPECT_THAT(refusal({"judge", "swim", folder_ / "gone.py"}), HasSubstr("gone.py"));
  EXPECT_THAT(refusal({"judge", "swim", file, "--memory-limit", "lots"}), HasSubstr("such as"));
  EXPECT_THAT(refusal({"judge", "swim", "--", "/no/such/program"}), HasSubstr("cannot run"));
  std::filesystem::resize_file(file, 17 << 20);
  EXPECT_THAT(refusal({"judge", "swim", file}, 3), HasSubstr("16 MB"));
}

}  // namespace
}  // namespace quintet::test
