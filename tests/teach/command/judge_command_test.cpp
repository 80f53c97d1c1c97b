// Any COMMAND as a solution: however it reads and writes, and whatever it starts.

#include <array>
#include <csignal>
#include <thread>

#include "teach/command/judge_support.hpp"

namespace quintet::test {
namespace {

/// Perl starts quickly. Each of these answers `symbol`, with `CASE` standing for the work.
constexpr const char* kLineByLine = "$| = 1; while (<STDIN>) { CASE print $answer }";
constexpr const char* kBuffering = "while (<STDIN>) { CASE print $answer }";
constexpr const char* kReadingAllFirst = "for (<STDIN>) { CASE $all .= $answer } print $all";

Words judge_perl_words(std::string script, const std::string& statement, Words options) {
  script.replace(script.find("CASE"), 4,
                 "($n, $k) = split; $answer = (sprintf('%b', $k - 1) =~ tr/1//) % 2 . qq(\\n); " +
                     statement + ";");
  options.insert(options.end(), {"symbol", "--", "perl", "-e", script});
  return options;
}

std::string judge_perl(const std::string& script, const std::string& statement,
                       const Words& options = {}) {
  return judged_summary(judged(judge_perl_words(script, statement, options)));
}

class JudgeCommandStyle : public ::testing::TestWithParam<std::size_t> {
 protected:
  const char* style_ = std::array{kLineByLine, kBuffering, kReadingAllFirst}.at(GetParam());
};

TEST_P(JudgeCommandStyle, EachVerdictIsPinnedOnItsCase) {
  const std::string when = " if $n == 7 && $k == 37";
  EXPECT_EQ(judge_perl(style_, "print STDERR 'thinking'"), "accepted");
  EXPECT_EQ(judge_perl(style_, "$answer = qq(2\\n)" + when), "wrong answer at 7 37");
  EXPECT_EQ(judge_perl(style_, "print qq(0\\n)" + when), "wrong answer at 7 37");
  EXPECT_EQ(judge_perl(style_, "exit 0" + when), "wrong answer at 7 37");
  EXPECT_EQ(judge_perl(style_, "kill 'SEGV', $$" + when), "crash at 7 37");
  EXPECT_EQ(judge_perl(style_, "sleep 999" + when, {"--time-limit", "0.2"}), "time limit at 7 37");
  EXPECT_EQ(judge_perl(style_, "do { $big = 'x' x ($k << 20); sleep 999 }" + when,
                       {"--memory-limit", "24"}),
            "memory limit at 7 37");
}

INSTANTIATE_TEST_SUITE_P(, JudgeCommandStyle, ::testing::Values(0, 1, 2));

TEST(JudgeCommand, TheTimeOfHeldBackAnswersDoesNotAddUp) {
  EXPECT_EQ(judge_perl(kBuffering, "select undef, undef, undef, 0.03 if $n == 5",
                       {"--time-limit", "0.4"}),
            "accepted");
}

TEST(JudgeCommand, StartingUpIsNotHeldAgainstTheFirstCase) {
  EXPECT_EQ(judge_perl(std::string("select undef, undef, undef, 0.5; ") + kLineByLine, "",
                       {"--time-limit", "0.3"}),
            "accepted");
}

TEST(JudgeCommand, ACommandThatReadsEverythingFirstIsTimedAtEverySize) {
  nlohmann::json result = judged(judge_perl_words(kReadingAllFirst, "", {"--growth"}));
  EXPECT_EQ(result["growth"]["points"].size(), 15);
  EXPECT_EQ(result["growth"]["points"].back()["n"], 30);
}

TEST(JudgeCommand, LeakedMemoryDoesNotAddUp) {
  EXPECT_EQ(
      judge_perl(kLineByLine, "push @kept, 'x' x ($n << 16) if $n == 8", {"--memory-limit", "24M"}),
      "accepted");
}

TEST(JudgeCommand, ReservedAddressSpaceIsNotMemory) {
  const ScratchFolder folder;
  const std::string code = "import mmap\nroom = mmap.mmap(-1, 64 << 30, mmap.MAP_PRIVATE, 0)\n";
  EXPECT_EQ(
      judged_summary(judged({"symbol", folder.write("a.py", code + symbol_solution_with("pass"))})),
      "accepted");
}

TEST(JudgeCommand, AHangThatNeedsAnEarlierCaseIsNotExcused) {
  nlohmann::json result = judged(judge_perl_words(
      kBuffering, "sleep 999 if $seen && $k == 5; $seen ||= $n == 1", {"--time-limit", "0.2"}));
  EXPECT_EQ(judged_summary(result), "time limit at 4 5");
  EXPECT_EQ(result["failure"]["after"], nlohmann::json::array({"1 1"}));
}

TEST(JudgeCommand, FloodsOfOutputEndAtOnce) {
  EXPECT_EQ(judged_summary(judged({"symbol", "--", "yes", "0"})), "wrong answer at 1 1");
  const Finished finished = run({"judge", "symbol", "--", "cat", "/dev/zero"});
  EXPECT_THAT(finished.out, StartsWith("wrong answer\n"));
  EXPECT_LT(finished.out.size(), 1000);
  EXPECT_EQ(finished.out.find('\0'), std::string::npos);
}

TEST(JudgeCommand, AFailureAfterTheLastAnswerIsAWarning) {
  const Finished finished = run(
      judge_perl_words(std::string(kLineByLine) + " exit 3", "", {"judge", "--time-limit", "30"}));
  EXPECT_EQ(finished.out, "accepted\n");
  EXPECT_THAT(finished.err, HasSubstr("after its last answer, the command ended with exit code 3"));
}

TEST(JudgeCommand, StartsWithNoSignalIgnoredOrBlocked) {
  nlohmann::json result =
      judged({"symbol", "--", "sed", "-n", "/^Sig[IB]/w /dev/stderr", "/proc/self/status"});
  // The C library keeps signals 32 and 33 to itself.
  EXPECT_THAT(result["failure"].value("messages", ""),
              ::testing::MatchesRegex("SigBlk:\t0+\nSigIgn:\t0+[01][08]0000000\n"));
}

TEST(JudgeCommand, ShrinkingStopsAtItsLimit) {
  const ScratchFolder folder;
  nlohmann::json result =
      judged({"swap", "--time-limit", "0", "--shrink-limit", "0.2", "--", "sh", "-c",
              "mkdir \"$0\" || exec sleep 999; echo false", folder / "ran"});
  EXPECT_EQ(judged_summary(result), R"(wrong answer at "RXXLRXRXL" "XRLXXRRLX")");
  EXPECT_EQ(result["failure"]["minimal"], false);
  EXPECT_EQ(result["failure"]["explain"], "quintet swap RXXLRXRXL XRLXXRRLX --explain");
}

TEST(JudgeCommand, ShrinkingRunsNoPassedCaseAgain) {
  const ScratchFolder folder;
  EXPECT_EQ(judge_perl(kLineByLine, "open(LOG, '>>" + folder / "log" +
                                        "'); print LOG; close LOG; $answer = qq(2\\n) if $n > 19"),
            "wrong answer at 20 1");
  EXPECT_EQ(std::ranges::count(lines_of(read_file(folder / "log")), "19 1"), 1);
}

TEST(JudgeCommand, TheDefaultLimitsAreOnRecord) {
  const Finished finished = run({"judge", "symbol", "--json", "--", "true"});
  EXPECT_EQ(nlohmann::json::parse(finished.out)["input"], nlohmann::json::parse(R"({
    "problem": "symbol", "program": ["true"], "seed": 0,
    "time_limit": 2, "memory_limit": 536870912, "shrink_limit": 10})"));
}

TEST(JudgeCommand, ASeedFixesTheCases) {
  const auto cases_of = [](const std::string& seed) {
    const ScratchFolder folder;
    judge_perl(kBuffering, "open(LOG, '>>" + folder / "log" + "'); print LOG; close LOG",
               {"--seed", seed});
    return read_file(folder / "log");
  };
  const std::string first = cases_of("1");
  EXPECT_EQ(first, cases_of("1"));
  EXPECT_NE(first, cases_of("2"));
}

/// A solution that starts a daemon, and records both process numbers.
class JudgeCleanUp : public ::testing::Test {
 protected:
  Words judging(const std::string& then) {
    const std::string code =
        "import os, time\n"
        "daemon = os.fork()\n"
        "if daemon == 0: os.setsid(); time.sleep(999)\n"
        "with open('" +
        folder_ / "ids" + "', 'a') as f: f.write(f'{daemon}\\n{os.getpid()}\\n')\n";
    return quintet_with({"judge", "symbol", "--time-limit", "0",
                         folder_.write("a.py", code + symbol_solution_with(then))});
  }

  std::vector<std::string> ids() { return lines_of(read_file(ids_file_)); }

  std::size_t survivors() {
    return std::ranges::count_if(ids(),
                                 [](const std::string& id) { return kill(std::stoi(id), 0) == 0; });
  }

  template <class Condition>
  static bool comes_true(Condition condition) {
    for (int tries = 0; tries < 6000 && !condition(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return condition();
  }

  ScratchFolder folder_;
  ScratchFolder temporary_;
  std::string ids_file_ = folder_.write("ids", "");
  Words environment_{"TMPDIR=" + temporary_.path().string()};
};

TEST_F(JudgeCleanUp, NothingIsLeftAfterAVerdict) {
  EXPECT_EQ(Process(judging("pass"), "", environment_).wait().out, "accepted\n");
  EXPECT_GE(ids().size(), 2);
  EXPECT_EQ(survivors(), 0);
  EXPECT_EQ(temporary_.entries(), 0);
}

TEST_F(JudgeCleanUp, NothingIsLeftAfterCtrlC) {
  Process judge(judging("time.sleep(999)"), "", environment_);
  ASSERT_TRUE(comes_true([&] { return survivors() == 2; }));
  judge.send_signal(SIGINT);
  EXPECT_EQ(judge.wait().exit, 128 + SIGINT);
  EXPECT_EQ(survivors(), 0);
  EXPECT_EQ(temporary_.entries(), 0);
}

TEST_F(JudgeCleanUp, NoProcessIsLeftWhenTheJudgeIsKilled) {
  Process judge(judging("time.sleep(999)"), "", environment_);
  ASSERT_TRUE(comes_true([&] { return survivors() == 2; }));
  judge.send_signal(SIGKILL);
  EXPECT_TRUE(comes_true([&] { return survivors() == 0; }));
}

}  // namespace
}  // namespace quintet::test
