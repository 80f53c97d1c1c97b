#include <fmt/format.h>

#include "check/lane/generators.hpp"
#include "support/harness.hpp"

namespace quintet::test {
namespace {

using nlohmann::json;

TEST(Swap, TakesEveryFormOfOperand) {
  const ScratchFolder folder;
  const std::string start = folder.write("start.txt", "r__\r\nl\r\n");
  EXPECT_EQ(answer({"swap", "RXXL", "XRLX"}), "true");
  EXPECT_EQ(answer({"swap", "RXXL", "XLRX"}), "false");
  EXPECT_EQ(answer({"swap", "", ""}), "true");
  EXPECT_EQ(answer({"swap", ".", "x"}), "true");
  EXPECT_EQ(answer({"swap", start, "-"}, "\".RL.\""), "true");
  EXPECT_EQ(answer({"swap", "-"}, "RXXL\nXRLX\n"), "true");
  EXPECT_EQ(answer({"swap", "Input: target = “XR”, start = “RX”\nOutput: true"}), "true");
  EXPECT_EQ(answer({"swap", "start", "=", "XR,", "end", "=", "RX"}), "false");
}

TEST(Swap, ALongStringIsNoFileName) {
  const std::string gap(20'000, 'X');
  EXPECT_EQ(answer({"swap", "R" + gap, gap + "R"}), "true");
  const std::string message = refusal({"swap", gap + "R", gap + "Q"});
  EXPECT_THAT(message, HasSubstr("column 20001: unexpected 'Q'"));
  EXPECT_LT(message.size(), 400U);
}

TEST(Swap, BadInputNamesCauseAndPlace) {
  const ScratchFolder folder;
  const std::string bad = folder.write("bad.txt", "LX\nXX\nXQ\n");
  EXPECT_THAT(refusal({"swap", bad, "XLXXXX"}), HasSubstr("bad.txt, line 3, column 2"));
  EXPECT_THAT(refusal({"swap", "LX", "XLX"}), HasSubstr("START has 2 letters and END has 3"));
  EXPECT_THAT(refusal({"swap", "RXL"}), HasSubstr("END is missing"));
  EXPECT_THAT(refusal({"swap", "-"}), HasSubstr("START is missing"));
  EXPECT_THAT(refusal({"swap", "//no/such", "//no/such"}), HasSubstr("no such file"));
  EXPECT_THAT(refusal({"swap", folder.path(), "X"}), HasSubstr("directory"));
  EXPECT_THAT(refusal({"swap", "-", "-"}), HasSubstr("only once"));
}

TEST(Swap, JsonHoldsTheWitness) {
  const json yes = json_result({"swap", "RRXXXL", "XXRRLX"});
  EXPECT_EQ(yes["input"], json::parse(R"({"start":"RRXXXL","end":"XXRRLX"})"));
  EXPECT_EQ(yes["answer"], true);
  EXPECT_EQ(yes["moves"], 5);
  EXPECT_EQ(yes["rounds"], 3);
  EXPECT_EQ(yes["plan"], json::parse("[[1,3],[0,2],[5,4]]"));
  EXPECT_EQ(json_result({"swap", "LR", "LR"})["plan"], json::array());
  const json no = json_result({"swap", "RXL", "XRX"});
  EXPECT_EQ(no["answer"], false);
  EXPECT_EQ(no["obstacle"], json::parse(R"({"kind":"count","start":2,"end":null})"));
}

TEST(Swap, ABatchGoesOnPastABadLine) {
  const Finished batch =
      run({"swap", "--batch", "-"}, "\"RX\" \"XR\"\nRQ XR\nstart = \"XR\", end = \"RX\"\n");
  EXPECT_EQ(batch.exit, 2);
  EXPECT_THAT(lines_of(batch.out),
              testing::ElementsAre("true", StartsWith("error: line 2, column 2"), "false"));
}

TEST(Swap, LongInputsNeedLittleMemory) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer needs more address space than the limit";
  const ScratchFolder folder;
  // Each lane has 48 MB, and the command may take 24.
  const Finished finished = run_shell(fmt::format(R"(
    cd '{}'
    gap() {{ head -c 48000000 /dev/zero | tr '\0' X; }}
    small() {{ (ulimit -d 24000; exec quintet swap "$@"); }}
    {{ printf R; gap; echo; }} > start; {{ gap; echo R; }} > end; cat start end > both
    small start end
    small <(cat end) <(cat start)
    small both
    small - < both
    cat both | TMPDIR=. small -
    small end start --json | grep -o '"obstacle.*'
    small both --json | grep -o '"moves.*'
    ls)",
                                                  folder.path().string()));
  EXPECT_EQ(finished.out,
            "true\nfalse\ntrue\ntrue\ntrue\n"
            R"("obstacle":{"kind":"direction","start":48000000,"end":0}})"
            "\n"
            R"("moves":48000000,"rounds":48000000,"plan":[[0,48000000]]})"
            "\n"
            "both\nend\nstart\n")
      << finished.err;
}

std::string wrapped(std::string_view lane, std::size_t width) {
  std::string text;
  for (std::size_t at = 0; at < lane.size(); at += width) {
    text.append(lane.substr(at, width)).append("\r\n");
  }
  return text;
}

TEST(Swap, LongFilesGiveOneAnswerInEveryLayoutAndOnAnyThreads) {
  const ScratchFolder folder;
  check::Random random(2);
  const std::string tile = check::random_lane(random, 1 << 16, 0.5);
  const std::string moved = check::random_reachable(random, tile);
  // The first token crosses the border between two threads' windows, far from any other token, so
  // the balance there cannot be guessed. The length ends on the next border.
  const std::string gap((35 << 16) - 1, 'X');
  std::string start = "R" + gap;
  std::string end = gap + "R";
  for (int copy = 0; copy < 29; ++copy) {
    start += tile;
    end += moved;
  }
  const auto expect = [&](const std::string& first, const std::string& second, const char* wanted) {
    const std::string a = folder.write("a", first);
    const std::string b = folder.write("b", second);
    for (const char* threads : {"1", "2"}) {
      const Finished done = run({"swap", a, b, "--threads", threads});
      EXPECT_THAT(done.out + done.err, HasSubstr(wanted));
    }
  };
  expect(start, end + "\n", "true");
  expect(end, start, "false");
  expect("X" + start.substr(1), end, "false");
  expect(tile + start, moved + end, "true");
  expect("XR" + start + "Q", "RX" + end + "Q", "line 1, column 4194307");
  expect(start + "XR", end + "RX", "false");
  expect(start + "R", end + "X", "false");
  expect(wrapped(start, 80), wrapped(end, 80), "true");
  expect(wrapped(start + "LX", 80), wrapped(end + "XL", 80), "false");
  expect(wrapped(start, 80), wrapped(end, 61), "true");
  expect(start + "\n# a remark", end + "\n", "true");
  expect(start + "Q", end + "Q", "line 1, column 4194305");
  expect(start, end + "X", "START has 4194304 letters and END has 4194305");
}

TEST(Swap, ALongStandardInputIsReadFromWhereItStands) {
  const ScratchFolder folder;
  const std::string gap(1 << 19, 'X');
  const std::string start = folder.write("start", "L\nR" + gap);
  const std::string end = folder.write("end", gap + "R");
  EXPECT_EQ(run_shell(fmt::format("{{ read line; quintet swap - '{}'; }} < '{}'", end, start)).out,
            "true\n");
}

TEST(Swap, ALongPipeIsKeptForItsWitness) {
  const std::string gap(3'000'000, 'X');
  const std::string input = fmt::format("R{0}\n{0}R\n", gap);
  const json result = json_result({"swap", "-"}, input);
  EXPECT_TRUE(result["input"]["end"] == gap + "R");
  EXPECT_EQ(result["rounds"], 3'000'000);
  const ScratchFolder folder;
  const Finished finished = run_shell(fmt::format("cat '{}' | TMPDIR='{}' quintet swap -",
                                                  folder.write("both", input), folder / "absent"));
  EXPECT_EQ(finished.exit, 2);
  EXPECT_THAT(finished.err, HasSubstr("set TMPDIR"));
}

TEST(Swap, LargeInstancesAreShortenedOrScaled) {
  const ScratchFolder folder;
  check::Random random(1);
  const std::string mixed = check::random_lane(random, 100'000, 0.5);
  const std::string queue = std::string(50'000, 'R') + std::string(50'000, 'X');
  const std::string arrived(queue.rbegin(), queue.rend());
  for (const auto& [start, end, phrase] :
       {std::tuple{mixed, check::random_reachable(random, mixed), "around the slowest tokens"},
        std::tuple{queue, arrived, "2,500,000,000 moves in 99,999 rounds"},
        std::tuple{arrived, queue, "at index 50,000 would have to move left"}}) {
    const std::string text =
        answer({"swap", start, end, "--explain", "--picture", folder / "p.svg", "--overwrite"});
    EXPECT_THAT(text, HasSubstr(phrase));
    EXPECT_LT(text.size(), 4000U);
    const std::string picture = read_file(folder / "p.svg");
    EXPECT_THAT(picture, HasSubstr(phrase));
    EXPECT_LT(picture.size(), 300'000U);
  }
}

TEST(Swap, ExplainPairsEveryTokenOfAShortLane) {
  const std::string text = answer({"swap", "RXXLRXRXL", "XRLXXRRLX", "--explain"});
  EXPECT_THAT(text, ::testing::ContainsRegex("R +0 +1  1 right\n  L +3 +2  1 left\n"
                                             "  R +4 +5  1 right\n  R +6 +6  stays\n"
                                             "  L +8 +7  1 left\n\n"));
}

TEST(Swap, APictureHasALineForEachToken) {
  const ScratchFolder folder;
  EXPECT_EQ(answer({"swap", "RXXLRXRXL", "XRLXXRRLX", "--picture", folder / "p.svg"}), "true");
  const auto lines = lines_of(read_file(folder / "p.svg"));
  EXPECT_THAT(lines, testing::Contains(StartsWith("<polyline")).Times(5));
  EXPECT_EQ(answer({"swap", "", "", "--picture", folder / "empty.svg"}), "true");
  EXPECT_THAT(read_file(folder / "empty.svg"), HasSubstr("nothing moves"));
}

}  // namespace
}  // namespace quintet::test
