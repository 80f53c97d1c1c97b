#include <map>

#include "support/harness.hpp"

namespace quintet::test {
namespace {

using nlohmann::json;

TEST(Symbol, TheProblemAtAnySize) {
  EXPECT_EQ(answer({"symbol", "4", "5"}), "1");
  EXPECT_EQ(answer({"symbol", "Input: n = 4, k = 5"}), "1");
  EXPECT_EQ(answer({"symbol", "10^18", "5"}), "1");
  EXPECT_EQ(answer({"symbol", "4000", "2^3001"}), "1");
  EXPECT_EQ(answer({"symbol", "1e9999", "2^33218"}), "0");
}

TEST(Symbol, EachKindOfQuery) {
  EXPECT_EQ(answer({"symbol", "inf", "3", "--length", "6"}), "101001");
  EXPECT_EQ(answer({"symbol", "4", "1", "--count"}), "0=1 1=0");
  EXPECT_EQ(answer({"symbol", "4", "3", "--select", "1"}), "5");
  EXPECT_EQ(answer({"symbol", "11", "--size", "--preset", "fibonacci"}), "144");
  EXPECT_EQ(answer({"symbol", "inf", "--size"}), "inf");
  EXPECT_EQ(answer({"symbol", "2", "1", "--rules", "-->+-", "--start=--", "--length", "4"}),
            "+-+-");
}

TEST(Symbol, RulesMayComeFromAFile) {
  using namespace std::string_literals;
  const ScratchFolder folder;
  const auto row = [](const std::string& rules, const std::string& input = "") {
    return answer({"symbol", "3", "--row", "--rules", rules}, input);
  };
  EXPECT_EQ(row("0->012 1->02 2->1"), "012021");
  EXPECT_EQ(
      row(folder.write("a", "\xEF\xBB\xBF# Thue, 1912\r\n#====\r\n0->012\r\n1->02\r\n2->1\r\n")),
      "012021");
  EXPECT_EQ(row(folder.write("b", "\xFF\xFE#\0=\0#\0\xE9\0\n\0"s)), "#éé");
  EXPECT_EQ(row("-", "a=ab,\nb=a\n"), "aba");
  EXPECT_THAT(refusal({"symbol", "3", "1", "--rules", folder.write("c", "#\na=b\nb=a\n angle 60")}),
              HasSubstr("c, line 4, column 2: 'angle60' is not a rule"));
  EXPECT_THAT(refusal({"symbol", "3", "1", "--rules", "absent"}),
              ::testing::AllOf(HasSubstr("is not a rule"), HasSubstr("no such file")));
  EXPECT_THAT(refusal({"symbol", "-", "--rules", "-"}), HasSubstr("only once"));
}

TEST(Symbol, WholeRowsAndSeparators) {
  EXPECT_EQ(answer({"symbol", "4", "--row"}), "01101001");
  EXPECT_EQ(answer({"symbol", "--row", "--rules", "a=", "--batch", "-"}, "2\n1\n"), "\na");
  EXPECT_EQ(answer({"symbol", "3", "2", "--rules", "α=αβ", "--length", "2", "--separator", ", "}),
            "β, β");
  std::string spaced;
  for (const char symbol : answer({"symbol", "18", "--row"})) spaced += {' ', symbol};
  EXPECT_EQ(answer({"symbol", "18", "--row", "--separator", " "}), spaced.substr(1));
  EXPECT_THAT(refusal({"symbol", "inf", "--row"}), HasSubstr("never ends"));
  EXPECT_THAT(refusal({"symbol", "4", "5", "--separator", ","}), HasSubstr("goes only with"));
}

TEST(Symbol, WholeRowsAndSeparatorsAreVerified) {
  json result = json_result({"symbol", "3", "--row", "--separator", "1", "--preset", "A010060"});
  EXPECT_EQ(result["answer"], "0111110");
  EXPECT_EQ(verify(result).exit, 0);
  for (const char* wrong : {"01111", "0111111", "0011110", "01111101", ""}) {
    result["answer"] = wrong;
    EXPECT_EQ(verify(result).exit, 1) << wrong;
  }
  EXPECT_EQ(verify(json_result({"symbol", "2", "--row", "--rules", "a="})).exit, 0);
}

TEST(Symbol, OnlyCommasSeparateTheRulesOfASavedResult) {
  json result = json_result({"symbol", "2", "3", "--rules", "a=ab;b=a,"});
  EXPECT_EQ(result["answer"], ";");
  result["input"]["rules"] = "a=ab;b=a";
  EXPECT_EQ(verify(result).exit, 0);
}

TEST(Symbol, PublishedSequences) {
  SKIP_WITHOUT_DATA();
  std::map<std::string, std::string> beginnings;
  for (const std::string& line : lines_of(read_file(data_folder() / "sequences.jsonl"))) {
    const json known = json::parse(line);
    for (const auto& [position, slice] : known["slices"].items()) {
      const auto expected = slice.get<std::string>();
      Words words{"symbol",       "inf",          position,
                  "--rules",      known["rules"], "--start",
                  known["start"], "--length",     std::to_string(expected.size())};
      if (known["coding"].is_string()) words.insert(words.end(), {"--coding", known["coding"]});
      EXPECT_EQ(answer(words), expected) << known["name"] << position;
    }
    beginnings[known["oeis"]] = known["slices"]["1"];
  }
  for (const auto& [preset, oeis] : {std::pair{"thue-morse", "A010060"},
                                     {"fibonacci", "A003849"},
                                     {"tribonacci", "A080843"},
                                     {"period-doubling", "A096268"},
                                     {"rudin-shapiro", "A020987"},
                                     {"paperfolding", "A014577"},
                                     {"baum-sweet", "A086747"},
                                     {"cantor", "A088917"},
                                     {"squares", "A010052"}}) {
    for (const char* name : {preset, oeis}) {
      EXPECT_EQ(answer({"symbol", "inf", "1", "--preset", name, "--length", "60"}),
                beginnings[oeis].substr(0, 60));
    }
  }
}

TEST(Symbol, HelpListsThePresets) {
  EXPECT_THAT(answer({"symbol", "--help"}),
              ::testing::AllOf(HasSubstr("baum-sweet"), HasSubstr("A086747")));
}

TEST(Symbol, RefusalsAndTheirExitCodes) {
  EXPECT_THAT(refusal({"symbol", "4", "9"}), HasSubstr("which has 8 symbols"));
  EXPECT_THAT(refusal({"symbol", "40", "1", "--length", "2^39+1"}), HasSubstr("slice ends at"));
  EXPECT_THAT(refusal({"symbol", "4", "5", "--select", "1"}), HasSubstr("occurs 4 times"));
  EXPECT_THAT(refusal({"symbol", "4", "5", "--count", "--size"}), HasSubstr("cannot be used with"));
  EXPECT_THAT(refusal({"symbol", "4", "5", "--preset", "paperfolding", "--coding", "0=a"}),
              HasSubstr("coding of its own"));
  EXPECT_THAT(refusal({"symbol", "4", "10^999999999999"}, 3), HasSubstr("10000 digits"));
  EXPECT_THAT(refusal({"symbol", "10^18", "--size"}, 3), HasSubstr("100000 digits"));
}

TEST(Symbol, RunningOutOfMemoryInGmpIsExitThree) {
  if (kSanitized) GTEST_SKIP() << "sanitizers need a vast address space";
  const Finished done = run_shell(
      "ulimit -d 4000; quintet symbol 4 5 && "
      "quintet symbol inf 10^9999 --rules a=ab,b=ac,c=ad,d=ae,e=a");
  EXPECT_EQ(done.out, "1\n");
  EXPECT_EQ(done.err, "error: out of memory\n");
  EXPECT_EQ(done.exit, 3);
}

TEST(Symbol, ABatchGoesOnPastALineThatNeedsTooMuchMemory) {
  if (kSanitized) GTEST_SKIP() << "sanitizers need a vast address space";
  const Finished done = run_shell(
      "ulimit -d 5000; printf 'inf 10^9999\\ninf 2\\n' | "
      "quintet symbol --batch - --rules a=ab,b=ac,c=ad,d=ae,e=a");
  EXPECT_THAT(lines_of(done.out), testing::ElementsAre(HasSubstr("out of memory"), "b"));
}

TEST(Symbol, ABatchGoesOnPastBadLines) {
  const Finished done = run({"symbol", "--batch", "-", "--preset", "fibonacci", "--length", "3"},
                            "5 1\n2 1\nn = inf, k = 2\n");
  EXPECT_EQ(done.exit, 2);
  EXPECT_THAT(lines_of(done.out), ::testing::ElementsAre("010", StartsWith("error:"), "100"));
}

TEST(Symbol, AnEndlessSliceEndsQuietlyWithItsPipe) {
  const Finished done = run_shell("quintet symbol inf 1 --length 10^30 | head -c 8");
  EXPECT_EQ(done.out, "01101001");
  EXPECT_EQ(done.err, "");
  EXPECT_EQ(done.exit, 0);
}

TEST(Symbol, LettersStayTextInJsonAndPictures) {
  const Words system{"--rules", R"(<=<&",&="\<,"=é)"};
  Words words{"symbol", "inf", "1", "--length", "100000", system[0], system[1]};
  const json result = json_result(words);
  EXPECT_EQ(result["answer"], answer(words));
  EXPECT_EQ(verify(result).exit, 0);

  const ScratchFolder folder;
  EXPECT_EQ(answer({"symbol", "3", "2", system[0], system[1], "--picture", folder / "a.svg"}), "&");
  const std::string svg = read_file(folder / "a.svg");
  EXPECT_THAT(svg, ::testing::AllOf(HasSubstr(">&lt;</text>"), HasSubstr(">&amp;</text>"),
                                    Not(HasSubstr("<&"))));
}

TEST(Symbol, ExplainShowsTheDescentAndStaysShort) {
  EXPECT_THAT(answer({"symbol", "4", "5", "--explain", "--length", "2"}),
              HasSubstr("    2  0 → 01       4      1  0[1]\n"));
  const std::string huge =
      answer({"symbol", "10^900", "10^1000", "--preset", "squares", "--explain"});
  EXPECT_LT(lines_of(huge).size(), 32);
  EXPECT_THAT(huge, HasSubstr("more rows"));
  EXPECT_THAT(answer({"symbol", "3", "--size", "--explain"}), HasSubstr("    2        2\n"));
}

TEST(Symbol, ExplainCountsTheBitsUnderTheDefaultRules) {
  EXPECT_THAT(answer({"symbol", "6", "7", "--explain"}),
              ::testing::AllOf(HasSubstr("K - 1 = 6 is 110 in binary.\nThat has 2 ones, an even"),
                               ::testing::EndsWith("  2 to 3    0  left        0\n"
                                                   "       4    1  right       1\n"
                                                   "       5    1  right       0\n"
                                                   "       6    0  left        0")));
  EXPECT_THAT(answer({"symbol", "27", "1", "--explain"}),
              ::testing::EndsWith("start       0\n  2 to 27    0  left        0"));
  const std::string huge = answer({"symbol", "inf", "2^999", "--explain"});
  EXPECT_THAT(huge, HasSubstr("999 ones, an odd number, so the symbol is 1"));
  EXPECT_LT(lines_of(huge).size(), 40);
  for (const char* other : {"--start=1", "--coding=0=a", "--rules=0=01,1=0"}) {
    EXPECT_THAT(answer({"symbol", "4", "5", "--explain", other}), Not(HasSubstr("binary")));
  }
}

TEST(Symbol, VerifyAcceptsResultsAndRejectsAlteredOnes) {
  for (const Words& query : {Words{"10^20"},
                             {"10^20", "--length", "9"},
                             {"10^20", "--count"},
                             {"10^9", "--select", "1"},
                             {"--size"}}) {
    Words words{"symbol", "10^15", "--preset", "squares"};
    words.insert(words.end(), query.begin(), query.end());
    const json result = json_result(words);
    const Finished verdict = verify(result);
    EXPECT_EQ(verdict.exit, 0) << verdict.out;
    EXPECT_THAT(verdict.out, Not(HasSubstr("Not checked")));

    std::vector<json> patches = {{{"answer", "7"}},
                                 {{"answer", 0}},
                                 {{"input", {{"n", "5"}}}},
                                 {{"input", {{"start", "ca"}}}},
                                 {{"input", {{"preset", "cantor"}}}}};
    if (query[0] != "--size") {
      patches.push_back({{"descent", nullptr}});
      patches.push_back({{"input", {{"k", "12"}}}});
    }
    std::string altered;
    for (const json& patch : patches) {
      json copy = result;
      copy.merge_patch(patch);
      altered += copy.dump() + "\n";
    }
    const Finished faults = run({"verify", "-"}, altered);
    EXPECT_EQ(faults.exit, 1);
    EXPECT_THAT(lines_of(faults.out), ::testing::AllOf(::testing::SizeIs(patches.size()),
                                                       ::testing::Each(StartsWith("fault"))));
  }
}

}  // namespace
}  // namespace quintet::test
