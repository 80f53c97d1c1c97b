// The judge tells apart the right and the wrong solutions in tests/teach/solutions.

#include "teach/command/judge_support.hpp"

namespace quintet::test {
namespace {

nlohmann::json judged_file(const std::string& name, Words options = {}) {
  options.insert(options.end(), {name.substr(0, name.find('/')),
                                 source_folder() / "tests/teach/solutions" / name});
  return judged(options);
}

struct KeptSolution {
  const char* file;
  const char* summary;
  const char* found_by = nullptr;
};

void PrintTo(const KeptSolution& solution, std::ostream* stream) { *stream << solution.file; }

class JudgeKeptSolution : public ::testing::TestWithParam<KeptSolution> {};

TEST_P(JudgeKeptSolution, GetsItsVerdictAtAMinimalInput) {
  if (kSanitized && std::string_view(GetParam().file).ends_with("right.cpp")) {
    GTEST_SKIP() << "the time goes to the compiler, which is not sanitized";
  }
  nlohmann::json result = judged_file(GetParam().file);
  EXPECT_EQ(judged_summary(result), GetParam().summary) << result;
  if (GetParam().found_by == nullptr) return;
  EXPECT_EQ(result["failure"]["found_by"], GetParam().found_by);
  EXPECT_EQ(result["failure"]["minimal"], true);
}

constexpr KeptSolution kKeptSolutions[] = {
    {"swim/right.py", "accepted"},
    {"swim/forgets_the_start.py", "wrong answer at [[2,0],[3,1]]", "small"},
    {"slide/right.cpp", "accepted"},
    {"slide/wraps_around.py", "wrong answer at [[2,4,0],[1,5,3]]", "examples"},
    {"slide/depth_first.py", "wrong answer at [[1,0,2],[4,5,3]]", "examples"},
    {"slide/assumes_a_solution.py", "crash at [[0,1,2],[3,5,4]]", "examples"},
    {"swap/right.cpp", "accepted"},
    {"swap/ignores_direction.py", R"(wrong answer at "XR" "RX")", "small"},
    {"swap/lets_tokens_pass.py", R"(wrong answer at "RL" "LR")", "small"},
    {"swap/misses_a_leftover.py", R"(wrong answer at "X" "L")", "examples"},
    {"split/right.cpp", "accepted"},
    {"split/right_high_first.py", "accepted"},
    {"split/forgets_to_cut.cpp", "wrong answer at [0,null,1] 0", "examples"},
    {"split/rebuilds_the_trees.py", "wrong answer at [1,null,2] 0", "examples"},
    {"split/sends_the_target_high.py", "wrong answer at [0,null,1] 0", "examples"},
    {"split/takes_zero_for_null.py", "wrong answer at [0] 0", "cuts-only-one-link"},
    {"symbol/right.cpp", "accepted"},
    {"symbol/counts_from_zero.py", "wrong answer at 1 1", "examples"},
    {"symbol/keeps_sixteen_bits.py", "wrong answer at 18 65537", "builds-the-rows"},
};

INSTANTIATE_TEST_SUITE_P(, JudgeKeptSolution, ::testing::ValuesIn(kKeptSolutions));

TEST(JudgeSolutions, TheUsualCompilerAndFlagsBuildARightSolution) {
  if (kSanitized) GTEST_SKIP() << "the time goes to the compiler, which is not sanitized";
  EXPECT_EQ(answer({"judge", "swim", source_folder() / "tests/teach/solutions/swim/right.cpp",
                    "--time-limit", "120"}),
            "accepted");
}

TEST(JudgeSolutions, SwimmingMistakesShrinkToTheSmallestGridThatShowsThem) {
  // No route needs a step up or left on a grid below 5x5.
  for (const auto& [file, side] : {std::pair{"swim/right_and_down.py", 5},
                                   {"swim/never_moves_up.py", 5},
                                   {"swim/moves_diagonally.py", 2}}) {
    nlohmann::json result = judged_file(file);
    ASSERT_EQ(result["answer"], "wrong answer") << file;
    const std::string grid = result["failure"]["input"];
    EXPECT_EQ(nlohmann::json::parse(grid).size(), side) << file;
    EXPECT_NE(result["failure"]["expected"], result["failure"]["actual"]);
  }
}

TEST(JudgeSolutions, BuildingTheRowsRunsOutOfMemory) {
  nlohmann::json result = judged_file("symbol/builds_the_rows.cpp", {"--memory-limit", "8M"});
  EXPECT_EQ(result["answer"], "memory limit");
  EXPECT_EQ(result["failure"]["found_by"], "builds-the-rows");
  EXPECT_THAT(result["failure"].value("input", ""), ::testing::EndsWith(" 1"));
}

TEST(JudgeSolutions, AnEndlessLoopRunsOutOfTime) {
  EXPECT_EQ(judged_summary(judged_file("symbol/never_stops_halving.py", {"--time-limit", "0.2"})),
            "time limit at 2 2");
}

}  // namespace
}  // namespace quintet::test
