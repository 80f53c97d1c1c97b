#include <fmt/format.h>

#include <csignal>
#include <filesystem>
#include <sstream>

#include "check/puzzle/generators.hpp"
#include "check/puzzle/witness.hpp"
#include "support/harness.hpp"

namespace quintet::test::slide {
namespace {

using check::TileBoard;
using nlohmann::json;

std::string text_of(const TileBoard& board, char between_rows = '/') {
  std::string text;
  for (int cell = 0; cell < std::ssize(board.tiles); ++cell) {
    if (cell > 0) text += cell % board.columns == 0 ? between_rows : ' ';
    text += std::to_string(board.tiles[cell]);
  }
  return text;
}

TileBoard random_board(int rows, int columns) {
  check::Random random(1);
  return check::solvable_board(check::ordered_board(rows, columns), random);
}

/// No machine will prove its minimum.
std::string hopeless_board() { return text_of(random_board(8, 8)); }

TEST(Slide, JsonHoldsTheInputAndTheWitness) {
  EXPECT_EQ(json_result({"slide", "4 1 2/5 0 3"}), json::parse(R"({
    "command": "slide", "format": 1,
    "input": {"board": [[4,1,2],[5,0,3]], "goal": "last", "fast": false, "time_limit": 60},
    "answer": 5, "tiles": [5,4,1,2,3], "moves": "RDLLU", "optimal": true, "lower_bound": 5})"));
  const json unsolvable = json_result({"slide", "1 2 3/5 4 0"});
  EXPECT_EQ(unsolvable["answer"], -1);
  EXPECT_EQ(unsolvable["moves"], "");
  EXPECT_EQ(unsolvable["lower_bound"], nullptr);
}

TEST(Slide, TakesAGoalByNameInlineOrFromAFile) {
  const ScratchFolder folder;
  for (const std::string& goal :
       {std::string("first"), std::string("0 1 2/3 4 5"), folder.write("goal", "0,1,2\n3,4,5\n")}) {
    EXPECT_EQ(answer({"slide", "1 2 0/3 4 5", "--goal", goal}), "2");
  }
  EXPECT_THAT(refusal({"slide", "1 0/2 3", "--goal", "0 1 2/3 4 5"}), HasSubstr("goal is 2x3"));
  EXPECT_THAT(refusal({"slide", "1 0/2 3", "--goal", "spiral"}), HasSubstr("snail"));
  EXPECT_THAT(refusal({"slide", "-", "--goal", "-"}), HasSubstr("only once"));
  EXPECT_THAT(refusal({"slide", "1 0/2 3", "--time-limit", "-1"}), HasSubstr("--time-limit"));
}

TEST(Slide, ATimeLimitGivesTheBoundAndTheBestSolution) {
  const Words words{"slide", hopeless_board(), "--time-limit", "0.05"};
  EXPECT_THAT(refusal(words, 3), ::testing::ContainsRegex("bound is [0-9]+ .* found has [0-9]+"));

  const Finished stopped = run({"slide", hopeless_board(), "--time-limit", "0.05", "--json"});
  EXPECT_EQ(stopped.exit, 3);
  const json result = json::parse(stopped.out);
  EXPECT_EQ(result["optimal"], false);
  EXPECT_LT(result["lower_bound"], result["answer"]);
  EXPECT_EQ(check::replay(random_board(8, 8), result["moves"].get<std::string>()),
            check::ordered_board(8, 8));
}

TEST(Slide, ExplainShowsTheBestSolutionAfterATimeOut) {
  const Finished stopped = run({"slide", hopeless_board(), "--time-limit", "50ms", "--explain"});
  EXPECT_EQ(stopped.exit, 3);
  EXPECT_THAT(stopped.out,
              ::testing::AllOf(StartsWith("The search was stopped."), HasSubstr("Moves (the way")));
}

TEST(Slide, GoesOnFromACheckpointAndRefusesAnotherBoards) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "saved";
  const Words words{"slide", hopeless_board(), "--checkpoint", path, "--time-limit", "0.05"};
  EXPECT_THAT(refusal(words, 3), HasSubstr("run it again to go on"));
  Words with_counts = words;
  with_counts.insert(with_counts.end(), {"--json", "--stats"});
  const json second = json::parse(run(with_counts).out);
  EXPECT_GE(json::parse(run(with_counts).out)["stats"]["nodes"], second["stats"]["nodes"]);
  for (const char* other : {"1 2 3/4 0 5", "1 2 3/5 4 0"}) {
    EXPECT_THAT(refusal({"slide", other, "--checkpoint", path}), HasSubstr("another board"));
  }
  EXPECT_THAT(refusal({"slide", "1 0", "--checkpoint", path, "--fast"}), HasSubstr("--fast"));
  EXPECT_THAT(refusal({"slide", "--checkpoint", path, "--batch", "-"}), HasSubstr("--batch"));
}

TEST(Slide, EffortIsPartOfTheInputAndLiftsTheDefaultTimeLimit) {
  const json result =
      json_result({"slide", text_of(random_board(5, 5)), "--fast", "--effort", "50ms"});
  EXPECT_EQ(result["input"]["effort"], 0.05);
  EXPECT_EQ(result["input"]["time_limit"], 0);
  EXPECT_EQ(check::replay(random_board(5, 5), result["moves"].get<std::string>()),
            check::ordered_board(5, 5));
  EXPECT_THAT(refusal({"slide", "1 0", "--effort", "1"}), HasSubstr("needs --fast"));
  EXPECT_THAT(refusal({"slide", "1 0", "--fast", "--effort", "-1"}), HasSubstr("--effort"));
}

TEST(Slide, CtrlCGivesTheBestSolution) {
  // The first line's answer shows that the search for the second is next.
  const Finished stopped = run_shell(fmt::format(R"(
    exec 3< <(exec quintet slide --time-limit 0 --batch - <<< $'1 0/3 2\n{}\n1 0/3 2')
    solver=$!
    read -r first <&3; kill -INT $solver; echo "$first"; cat <&3; wait $solver)",
                                                 hopeless_board()));
  EXPECT_EQ(stopped.exit, 128 + SIGINT);
  EXPECT_THAT(lines_of(stopped.out),
              ::testing::ElementsAre("1", StartsWith("error: interrupted: the proven lower")));
}

TEST(Slide, ABatchKeepsItsOrderAndItsWorstExitCode) {
  const std::string lines = "1 0/3 2\n" + hopeless_board() + "\n2 1/3 0\n";
  const Words words{"slide", "--time-limit", "0.2", "--batch", "-"};
  const Finished late = run(words, lines);
  EXPECT_EQ(late.exit, 3);
  EXPECT_THAT(lines_of(late.out), ::testing::ElementsAre("1", StartsWith("error: the time"), "-1"));

  const Finished bad = run(words, "oops\n" + lines + "1 1/2 0\n");
  EXPECT_EQ(bad.exit, 2);
  EXPECT_THAT(lines_of(bad.out),
              ::testing::ElementsAre(StartsWith("error: line 1"), "1", StartsWith("error: the"),
                                     "-1", StartsWith("error: line 5")));
}

TEST(Slide, VerifyAcceptsEveryResultOfABatch) {
  check::Random random(2);
  std::string boards;
  for (int i = 0; i < 40; ++i) {
    boards += text_of(check::shuffled_board(random.between(2, 3), random.between(1, 3), random));
    boards += '\n';
  }
  for (const char* goal : {"last", "first", "snail"}) {
    Words words{"slide", "--json", "--goal", goal, "--batch", "-"};
    const std::string checked = answer({"verify", "-"}, answer(words, boards));
    EXPECT_EQ(lines_of(checked).size(), 40);
    EXPECT_THAT(checked, Not(HasSubstr("Not checked")));

    words.emplace_back("--fast");
    const std::string results = answer(words, boards);
    EXPECT_EQ(lines_of(answer({"verify", "-"}, results)).size(), 40);
    words.insert(words.end(), {"--threads", "1"});
    EXPECT_EQ(answer(words, boards), results);
  }
}

TEST(Slide, VerifyRejectsAlteredResults) {
  const json truth = json_result({"slide", "4 1 2/5 0 3", "--goal", "1 2 3/4 5 0"});
  ASSERT_EQ(verify(truth).exit, 0);
  for (const char* patch :
       {R"({"answer": 4})", R"({"answer": 5.5})", R"({"answer": -1})", R"({"moves": "RDLUL"})",
        R"({"moves": null})", R"({"tiles": [5,4,1,3,2]})", R"({"tiles": 5})",
        R"({"optimal": null})", R"({"lower_bound": 7})", R"({"input": {"goal": "first"}})",
        R"({"input": {"goal": "other"}})", R"({"input": {"board": [[4,1,2],[5,0]]}})",
        R"({"input": {"board": []}})", R"({"input": {"board": [[4,1,2],[5,0,4294967299]]}})"}) {
    json altered = truth;
    altered.merge_patch(json::parse(patch));
    EXPECT_EQ(verify(altered).exit, 1) << patch;
  }
}

TEST(Slide, PlaysAPlayersMoves) {
  const ScratchFolder folder;
  const std::string board = "4 1 2/5 0 3";
  EXPECT_EQ(answer({"slide", board, "--moves", folder.write("moves", "R D\nL2\n")}),
            "[[1,2,0],[4,5,3]]");
  EXPECT_EQ(answer({"slide", board, "--moves", "-"}, ""), "[[4,1,2],[5,0,3]]");
  EXPECT_THAT(answer({"slide", board, "--moves", "RDL2U", "--explain"}),
              HasSubstr("After 5 moves the board is solved."));
  EXPECT_THAT(refusal({"slide", board, "--moves", "RDL3"}), HasSubstr("L at index 4"));
  EXPECT_THAT(refusal({"slide", board, "--moves", "RD?"}), HasSubstr("'?' at index 2"));
  EXPECT_THAT(refusal({"slide", board, "--moves", "R", "--shorten"}), HasSubstr("do not solve"));
  EXPECT_THAT(refusal({"slide", board, "--shorten"}), HasSubstr("needs --moves"));
  EXPECT_THAT(refusal({"slide", "-", "--moves", "-"}), HasSubstr("only once"));
}

TEST(Slide, VerifyChecksAPlayersMovesAndTakesRunLengths) {
  const auto exit_with = [](json result, const char* patch) {
    result.merge_patch(json::parse(patch));
    return verify(result).exit;
  };
  const json played = json_result({"slide", "4 1 2/5 0 3", "--moves", "RDL2"});
  EXPECT_EQ(verify(played).exit, 0);
  for (const char* patch : {R"({"solved": true})", R"({"answer": [[1,2,3],[4,5,0]]})",
                            R"({"tiles": [5,4,1]})", R"({"input": {"moves": "RDL"}})"}) {
    EXPECT_EQ(exit_with(played, patch), 1) << patch;
  }
  const json shortened = json_result({"slide", "4 1 2/5 0 3", "--moves", "LR2DL2U", "--shorten"});
  EXPECT_EQ(shortened["answer"], 5);
  EXPECT_EQ(exit_with(shortened, R"({"moves": "RDL2U"})"), 0);
  EXPECT_EQ(exit_with(shortened, R"({"moves": "RDL3U"})"), 1);
  EXPECT_EQ(exit_with(shortened, R"({"moves": "RDL?U"})"), 1);
  EXPECT_EQ(exit_with(shortened, R"({"input": {"moves": "RDL2"}})"), 1);
}

TEST(Slide, TakesDurationsWithUnits) {
  EXPECT_EQ(json_result({"slide", "1 0/3 2", "--time-limit", "10m"})["input"]["time_limit"], 600);
}

TEST(Slide, ALargeFileIsRecordedByPathAndChecksum) {
  const ScratchFolder folder;
  const TileBoard board = *check::replay(check::ordered_board(150, 150), "RRDDD");
  const std::string path = folder.write("board.txt", text_of(board, '\n'));
  const json result = json_result({"slide", path, "--fast"});
  EXPECT_EQ(result["moves"], "UUULL");
  EXPECT_EQ(result["input"]["board"]["path"], path);
  EXPECT_EQ(verify(result).exit, 0);
  folder.write("board.txt", "1 0");
  EXPECT_EQ(verify(result).exit, 2);
}

TEST(Slide, ExplainShowsMovesOrTheObstacle) {
  EXPECT_THAT(answer({"slide", "4 1 2/5 0 3", "--explain"}),
              ::testing::AllOf(StartsWith("5\n"), HasSubstr("RDL2U"), HasSubstr("5: 3 up")));
  EXPECT_THAT(answer({"slide", "1 2 3/5 4 0", "--explain"}), HasSubstr("1 exchange away (odd)"));
  EXPECT_THAT(answer({"slide", "[[2,3,1,0]]", "--explain"}), HasSubstr("Tile 2 comes before 1"));
}

TEST(Slide, ExplanationsHoldEveryMoveAndLittleElseAndPicturesStaySmall) {
  const ScratchFolder folder;
  for (const auto& [rows, columns] : {std::pair{1, 1}, {4, 4}, {9, 9}, {2, 60}, {40, 40}}) {
    const std::string text = answer({"slide", "-", "--fast", "--time-limit", "0.01", "--explain",
                                     "--picture", folder / "slide.svg", "--overwrite"},
                                    text_of(random_board(rows, columns)));
    std::size_t moves = 0;
    std::size_t other_lines = 0;
    for (const std::string& line : lines_of(text)) {
      EXPECT_LE(line.size(), 80);
      const bool lists_moves = line.find_first_of("UDLR") == 2;
      other_lines += lists_moves ? 0 : 1;
      for (std::size_t at = 0;
           lists_moves && (at = line.find_first_of("UDLR", at)) != std::string::npos;) {
        moves += std::max(1UL, std::strtoul(&line[++at], nullptr, 10));
      }
    }
    EXPECT_EQ(moves, std::stoul(text));
    EXPECT_LE(other_lines, 135);
    const std::string picture = read_file(folder / "slide.svg");
    EXPECT_THAT(picture, HasSubstr(fmt::format("solved in {}", text[0])));
    EXPECT_EQ(picture.find(">move ") != std::string::npos, rows > 1);
    EXPECT_LT(picture.size(), 1'000'000);
  }
}

TEST(Slide, SolvesKorfsHundred) {
  SKIP_WITHOUT_DATA();
  std::vector<std::pair<TileBoard, int>> cases;
  std::string batch;
  for (const std::string& line : lines_of(read_file(data_folder() / "puzzles/korf100.txt"))) {
    std::istringstream words(line);
    TileBoard board = check::ordered_board(4, 4);
    int id = 0;
    int length = 0;
    if (!(words >> id >> length)) continue;
    // The longer ones call for tables that take too long to build under a sanitizer.
    if (kSanitized && length > 44) continue;
    for (int& tile : board.tiles) words >> tile;
    cases.emplace_back(board, length);
    batch += text_of(board, ' ') + '\n';
  }
  const std::vector<std::string> results = lines_of(
      answer({"slide", "--goal", "first", "--time-limit", "0", "--json", "--batch", "-"}, batch));
  ASSERT_EQ(results.size(), cases.size());
  ASSERT_GE(results.size(), kSanitized ? 5 : 100);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const json result = json::parse(results[i]);
    EXPECT_EQ(result["answer"], cases[i].second);
    EXPECT_EQ(check::replay(cases[i].first, result["moves"].get<std::string>()),
              check::named_goal("first", 4, 4));
  }
}

TEST(Tables, AreBuiltListedAndCleared) {
  const ScratchFolder folder;
  const std::string other = folder.write("notes.txt", "mine");
  const auto tables = [&](Words words) {
    words.insert(words.begin(), "tables");
    const Finished finished = run(words, "", {"QUINTET_CACHE_DIR=" + folder.path().string()});
    EXPECT_EQ(finished.exit, 0) << finished.err;
    return finished.out;
  };
  EXPECT_EQ(tables({"list"}), "");
  const std::string built = tables({"build", "5x2"});
  EXPECT_THAT(built, StartsWith("2x5"));
  EXPECT_EQ(tables({"list"}), built);
  EXPECT_EQ(json::parse(tables({"list", "--json"}))["answer"].size(), lines_of(built).size());
  EXPECT_THAT(tables({"build", "2x2"}), HasSubstr(" 1 kB"));
  EXPECT_EQ(json::parse(tables({"build", "2x2", "--goal", "snail", "--json"}))["input"]["goal"],
            "snail");
  tables({"clear"});
  EXPECT_EQ(folder.entries(), 1);
  EXPECT_EQ(read_file(other), "mine");
}

TEST(Tables, RefuseWhatTheyCannotDo) {
  EXPECT_THAT(refusal({"tables"}), HasSubstr("list, build"));
  EXPECT_THAT(refusal({"tables", "build", "big"}), HasSubstr("such as 4x4"));
  EXPECT_THAT(refusal({"tables", "build", "6x6"}), HasSubstr("25"));
}

}  // namespace
}  // namespace quintet::test::slide
