// The rules that hold for every command.

#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>

#include "support/harness.hpp"

namespace quintet::test {
namespace {

struct SampleInstance {
  std::string command;
  std::string line;
  std::string answer;
};

std::vector<SampleInstance> sample_instances() {
  return {{"swim", "grid = [[0,2],[1,3]]", "3"},
          {"slide", "board = [[1,2,3],[4,0,5]]", "1"},
          {"swap", R"(start = "RXL", end = "XRL")", "true"},
          {"split", "root = [2,1], V = 1", "[[1],[2]]"},
          {"symbol", "n = 4, k = 5", "1"}};
}

std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

TEST(Frame, AnInstanceReadsTheSameFromAnywhere) {
  const ScratchFolder folder;
  for (const auto& [command, line, expected] : sample_instances()) {
    SCOPED_TRACE(command);
    EXPECT_EQ(answer({command, "Input: " + line}), expected);
    EXPECT_EQ(answer({command, "-"}, line + "\n"), expected);
    EXPECT_EQ(answer({command, folder.write("é 1.txt", "\xEF\xBB\xBF" + line + "\r\n")}), expected);
    EXPECT_EQ(answer({command, folder.write("wide.txt", as_utf16(line + "\r\n"))}), expected);
    EXPECT_EQ(answer({command, "Input: " + line + "\nOutput: " + expected + "\n"}), expected);
  }
  EXPECT_EQ(answer({"symbol", "n", "=", "4,", "k", "=", "5"}), "1");
  EXPECT_EQ(answer({"split", folder.write("tree", "[2,1]\n"), "-5"}), "[[],[2,1]]");
}

TEST(Frame, AnOperandThatIsNeitherGetsBothReadings) {
  for (const auto& sample : sample_instances()) {
    const std::string message = refusal({sample.command, "absent.txt"});
    EXPECT_THAT(message, HasSubstr("'absent.txt'"));
    EXPECT_THAT(message, HasSubstr("as a path: no such file"));
    EXPECT_THAT(message, HasSubstr("line 1, column"));
  }
}

TEST(Frame, ABatchAnswersEveryLineInOrder) {
  for (const auto& [command, line, expected] : sample_instances()) {
    SCOPED_TRACE(command);
    const std::string batch = "# note\r\n" + line + "\r\n\r\n[[?\r\n" + line;
    for (const std::string& bytes : {batch, as_utf16(batch), "\xEF\xBB\xBF" + batch}) {
      const Finished plain = run({command, "--batch", "-"}, bytes);
      EXPECT_EQ(plain.exit, 2);
      EXPECT_THAT(lines_of(plain.out),
                  ::testing::ElementsAre(expected, StartsWith("error: line 4"), expected));
    }
    const auto objects = lines_of(run({command, "--batch", "-", "--json", "--stats"}, batch).out);
    ASSERT_EQ(objects.size(), 3);
    const auto first = nlohmann::json::parse(objects[0]);
    EXPECT_EQ(first.at("command"), command);
    EXPECT_GE(first.at("stats").at("solve_seconds").get<double>(), 0);
    EXPECT_TRUE(nlohmann::json::parse(objects[1]).contains("error"));
  }
}

TEST(Frame, StatsStayOffStandardOutput) {
  const Finished finished = run({"symbol", "4", "5", "--stats", "-q", "--threads", "1"});
  EXPECT_EQ(finished.out, "1\n");
  EXPECT_THAT(finished.err, StartsWith("solve_seconds="));
}

TEST(Frame, BadUsageSaysWhatToDo) {
  EXPECT_THAT(refusal({"swin"}), HasSubstr("did you mean 'swim'?"));
  EXPECT_THAT(refusal({"swap", "L", "L", "--jsno"}), HasSubstr("did you mean '--json'?"));
  EXPECT_THAT(refusal({"swim", "[[1]]", "--neighbors", "6"}), HasSubstr("takes 4|8, not '6'"));
  EXPECT_THAT(refusal({"swap", "L", "L", "--threads", "0"}), HasSubstr("--threads takes a whole"));
  EXPECT_THAT(refusal({"swap", "L", "L", "--threads"}), HasSubstr("needs a value: --threads N"));
  EXPECT_THAT(refusal({"swap", "--batch", "--json"}), HasSubstr("--batch needs a value"));
  EXPECT_THAT(refusal({"swap", "--picture=", "L", "L"}), HasSubstr("--picture needs a value"));
  EXPECT_THAT(refusal({"swap", "L", "L", "--json=1"}), HasSubstr("--json takes no value"));
  EXPECT_THAT(refusal({"swap"}), HasSubstr("START END"));
  EXPECT_THAT(refusal({"swap", "--batch", "absent.txt"}), HasSubstr("No such file"));
  EXPECT_THAT(refusal({"split", "-", "-"}), HasSubstr("only once"));
  EXPECT_THAT(refusal({}), HasSubstr("Commands:"));
}

TEST(Frame, AValueAfterAnEqualsSignStandsAlone) {
  EXPECT_EQ(answer({"flood", "--from=0,0", "1,2"}), "[[1,2]]");
  EXPECT_EQ(answer({"flood", "[[1,3,2]]", "--from", "0,0", "0,2"}), "[[1,3,2]]");
  EXPECT_EQ(answer({"symbol", "2", "--row", "--separator=--json"}), "0--json1");
  EXPECT_THAT(refusal({"swap", "L", "L", "--json=true"}), HasSubstr("--json takes no value"));
  EXPECT_THAT(refusal({"swim", "[[1]]", "--neighbours=", "8"}), HasSubstr("needs a value"));
  EXPECT_THAT(refusal({"swim", "[[1]]", "--neighbors", "--json"}), HasSubstr("needs a value"));
}

TEST(Frame, APictureReplacesNothingUnasked) {
  const ScratchFolder folder;
  const std::string path = folder.write("old.svg", "old");
  for (const auto& sample : sample_instances()) {
    EXPECT_THAT(refusal({sample.command, sample.line, "--picture", path}),
                HasSubstr("--overwrite"));
  }
  EXPECT_THAT(refusal({"swap", "L", "L", "--picture", folder / "a.png"}), HasSubstr(".svg"));
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(answer({"swap", "RX", "XR", "--picture", path, "--overwrite"}), "true");
  EXPECT_THAT(read_file(path), StartsWith("<svg"));
  EXPECT_EQ(folder.entries(), 1);
}

TEST(Frame, APictureReplacesNoInput) {
  const ScratchFolder folder;
  const std::string path = folder.write("in.svg", "[[1,2],[3,0]]");
  for (const std::string words :
       {"slide in.svg", "slide '1 2/0 3' --goal in.svg", "swim - < in.svg"}) {
    EXPECT_THAT(terminal_output(folder, "quintet " + words + " --picture in.svg --overwrite"),
                HasSubstr("--picture would replace"));
  }
  EXPECT_EQ(read_file(path), "[[1,2],[3,0]]");
}

TEST(Frame, OperandsMayKeepTheirPastedCommas) {
  EXPECT_EQ(answer({"symbol", "4,", "5,"}), "1");
  EXPECT_EQ(answer({"split", "[2,1],", "1,"}), "[[1],[2]]");
}

TEST(Faults, AFullDiskUnderStandardOutputIsAnError) {
  const Finished finished = run_shell("quintet symbol 4 5 > /dev/full");
  EXPECT_EQ(finished.exit, 2);
  EXPECT_THAT(finished.err, HasSubstr("No space left"));
}

TEST(Faults, AFileSizeLimitLeavesTheOldPicture) {
  const ScratchFolder folder;
  const std::string path = folder.write("old.svg", "old");
  const Finished finished =
      run_shell("ulimit -f 1; quintet slide '[[4,1,2],[5,0,3]]' --overwrite --picture " + path);
  EXPECT_EQ(finished.exit, 2);
  EXPECT_THAT(finished.err, HasSubstr("File too large"));
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(folder.entries(), 1);
}

TEST(Faults, AClosedPipeEndsABatchQuietly) {
  const Finished finished =
      run_shell("{ yes 4 5 || true; } | quintet symbol --batch - | head -n 1");
  EXPECT_EQ(finished.exit, 0);
  EXPECT_EQ(finished.out, "1\n");
  EXPECT_EQ(finished.err, "");
}

TEST(Faults, AMemoryCapIsExitThree) {
  if (kSanitized) GTEST_SKIP() << "sanitizers need a vast address space";
  const Finished finished = run_shell("ulimit -v 100000; { yes 1, || true; } | quintet split - 1");
  EXPECT_EQ(finished.exit, 3);
  EXPECT_EQ(finished.err, "error: out of memory\n");
}

TEST(Faults, AClosedPipeHidesNoFaultFromVerify) {
  const Finished finished =
      run_shell(R"({ yes '{"command":"swap"}' || true; } | quintet verify - | head -n 1)");
  EXPECT_EQ(finished.exit, 2);
  EXPECT_THAT(finished.err, HasSubstr("standard output was closed"));
}

TEST(Faults, ANonBlockingPipeLosesNothing) {
  // dd leaves the pipe non-blocking, and bash reads a byte at a time, so the pipe fills.
  const Finished finished = run_shell(R"(
    { dd oflag=nonblock status=none < /dev/null; quintet symbol 30 1 --length 200000; } |
      { read -r line; echo ${#line}; })");
  EXPECT_EQ(finished.out, "200000\n") << finished.err;
}

TEST(Faults, CtrlCEndsAWaitForInput) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  for (const char* command : {"slide", "swap"}) {  // One cleans up first; the other need not.
    Process process(quintet_with({command, "--batch", folder / "pipe"}));
    const std::ofstream writer(folder / "pipe");  // Returns once the command has opened it.
    process.send_signal(SIGINT);
    siginfo_t end{};
    ASSERT_EQ(waitid(P_PID, process.id(), &end, WEXITED | WNOWAIT), 0);
    EXPECT_EQ(end.si_code, CLD_KILLED) << "a shell loop would go on";
    const Finished finished = process.wait();
    EXPECT_EQ(finished.exit, 130);
    EXPECT_EQ(finished.err, "error: interrupted\n");
  }
}

TEST(Faults, TextPastTheLimitIsRefusedUnread) {
  const ScratchFolder folder;
  const std::string path = folder.write("vast.txt", "[1,");
  std::filesystem::resize_file(path, std::uintmax_t{3} << 30);  // Sparse.
  EXPECT_THAT(refusal({"split", path, "1"}, 3), HasSubstr("2 GiB"));
}

TEST(Verify, TellsFaultsFromBadFiles) {
  const std::string good = answer({"swap", "RX", "XR", "--json"});
  EXPECT_THAT(answer({"verify", "-"}, good + "\r\n" + good), HasSubstr("\nok: line 2, swap"));
  EXPECT_EQ(run({"verify", "-"}, good + "\n{\"command\":\"swap\"}").exit, 1);
  for (const std::string& bad :
       {std::string(), std::string("true"), good.substr(0, 30), std::string(100'000, '['),
        std::string(R"({"command":"swap","format":2})")}) {
    EXPECT_EQ(run({"verify", "-"}, bad).exit, 2) << bad.substr(0, 40);
  }
}

TEST(Manual, CompletionsOfferTheCommandTablesWords) {
  const auto complete = [](const std::string& words) {
    return run_shell("source <(quintet manual bash); COMP_WORDS=(quintet " + words +
                     "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _quintet; echo ${COMPREPLY[*]}")
        .out;
  };
  EXPECT_EQ(complete("sw"), "swim swap\n");
  EXPECT_EQ(complete("fill --outl"), "--outlets\n");
  EXPECT_EQ(complete("fill --outlets e"), "edge\n");
  EXPECT_EQ(complete("tables b"), "build\n");
  EXPECT_THAT(answer({"manual", "zsh"}), HasSubstr(":(nodata outer-nodata edge)'"));
  EXPECT_THAT(answer({"manual", "man"}), HasSubstr("\\-\\-time\\-limit"));
}

}  // namespace
}  // namespace quintet::test
