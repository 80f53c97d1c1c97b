// Batches as spreadsheets, pages and other programs hand them over.

#include "support/harness.hpp"

namespace quintet::test {
namespace {

Finished symbols(const std::string& batch) { return run({"symbol", "--batch", "-"}, batch); }

TEST(Batch, ABatchMayComeFromASpreadsheetOrAPage) {
  const std::string lanes = R"(```csv
sep=;
RX;XR;
;;
"start = ""XR"", end = ""RX"""
"" ""
"RX","XR"
```)";
  EXPECT_EQ(answer({"swap", "--batch", "-"}, lanes + "\r\n\x1A"), "true\nfalse\ntrue\ntrue");
  EXPECT_EQ(answer({"split", "--batch", "-"}, "\"[2,1] 1\"\n"), "[[1],[2]]");
  EXPECT_THAT(run({"swap", "--batch", "-"}).err, HasSubstr("holds no instances"));
}

TEST(Batch, ABatchsHeaderPicksItsColumns) {
  const auto answers = [](const char* command, const std::string& batch) {
    return answer({command, "--batch", "-"}, batch);
  };
  EXPECT_EQ(answers("symbol", "N,K\n4,5\n4 6\n"), "1\n0");
  EXPECT_EQ(answers("symbol", "k n\n5 4\n"), "1");
  EXPECT_EQ(answers("symbol", ",note,K,N\n0,\"a, b\",5,4\n1,,6,4,\n"), "1\n0");
  EXPECT_EQ(answers("swap", "start;end;result\nRX;XR;yes\nXR;RX;no\n;;empty\n"),
            "true\nfalse\ntrue");
  EXPECT_EQ(answers("split", "V\troot\n1\t[2,1]\n"), "[[1],[2]]");
  EXPECT_EQ(answers("slide", "id,board\n7,\"[[1,2,3],[4,0,5]]\"\n8,1 2/3 0\n"), "1\n0");
  EXPECT_EQ(answers("swim", "id;grid\n7;[[0,2],[1,3]]\n"), "3");
  EXPECT_EQ(answer({"symbol", "--size", "--batch", "-"}, "k,n\n9,4\n"), "8");

  EXPECT_THAT(lines_of(run({"symbol", "--batch", "-"}, "id,n,k\n1,4\n2,4,1,000\n3,4,x\n").out),
              ::testing::ElementsAre("error: line 2, column 1: this row has no K",
                                     StartsWith("error: line 3, column 7: this row has 4 values"),
                                     StartsWith("error: line 4, column 5")));
  EXPECT_THAT(run({"symbol", "--batch", "-"}, "n,k,k\n4,5,6\n").out, StartsWith("error: line 1"));
}

TEST(Batch, OnlyAHeaderMakesTheLinesAboveItTitles) {
  const Finished titled = run({"symbol", "--batch", "-"}, "Values of n and k\n\nn,k\n4,5\n");
  EXPECT_EQ(titled.exit, 0);
  EXPECT_EQ(titled.out, "1\n");
  EXPECT_THAT(titled.err, HasSubstr("line 1 is left out"));
  EXPECT_THAT(lines_of(run({"symbol", "--batch", "-"}, "4,6\n4,x\nk,n\n5,4\n").out),
              ::testing::ElementsAre("0", StartsWith("error: line 2"), "1"));
  EXPECT_THAT(run({"symbol", "--batch", "-"}, "Values\n4,5\n").out, StartsWith("error: line 1"));
  EXPECT_THAT(run({"symbol", "--batch", "-"}, "n,k\n").err, HasSubstr("holds no instances"));
}

TEST(Batch, EveryBadLineOfABatchIsNamed) {
  EXPECT_THAT(run({"symbol", "--batch", "-"}, "#REF!,5\n4,5\n").out,
              StartsWith("error: line 1, column 1: '#REF!'"));
  EXPECT_THAT(run({"symbol", "--batch", "-"}, "4 5\n1 2\n").out, HasSubstr("\nerror: line 2"));
  EXPECT_THAT(run({"swap", "--batch", "-"}, "\nRX XRX\n").out, StartsWith("error: line 2"));
}

TEST(Batch, ABatchAnswersEachLineBeforeTheNextArrives) {
  const Finished finished = run_shell(R"(
    coproc quintet symbol --batch -
    for k in 5 6; do echo "4 $k" >&"${COPROC[1]}"; read -r -t 300 symbol <&"${COPROC[0]}"; echo "$symbol"; done)");
  EXPECT_EQ(finished.out, "1\n0\n");
}

TEST(Batch, EveryFormOfHeaderAndRowGivesTheSameAnswer) {
  // With its columns the wrong way round, the answer would be 0.
  for (const std::string& batch : Words{
           "#,k,n\n1,3,4\n",
           "\"k,n\"\n\"3,4\"\n",
           "n|k\n4|3\n",
           "n,k\n20,1 025\n",
           "| k | n |\n|---|--:|\n| 3 | 4 |\n",
           "k,n,note (a=b)\n3,4,x\n",
           "k,n,note\n3,4,\"see\n1,2\n\n# \"\"these\"\" lines\"\n",
           "k,n,note\n3,4,5\" disk\n",
           "\"k\",\"n\"\n\"\",\"\"\n\"3\",\"4\"\n",
           "n,k\nInput: 4, 3 # a, b\n",
           "# \x93\xfa\x81\x42\n4 3\n",
           "note,n,k\n\"\xc1lvaro\ncaf\xe9\",4,3\n",
           "n,k\nk,n\n3,4\n",
           "n,k\nn = 4, k = 3\n",
           "k,n," + std::string(5000, 'a') + "\n3,4\n",
       }) {
    const Finished finished = symbols(batch);
    EXPECT_EQ(finished.out, "1\n") << batch;
    EXPECT_EQ(finished.err, "") << batch;
  }
  EXPECT_EQ(answer({"swap", "--batch", "-"}, "id,start,end\n1,\"\"\"RX\"\"\",XR\n"), "true");
  EXPECT_EQ(answer({"split", "--batch", "-"}, "root,V\n[2,1],1\n"), "[[1],[2]]");
}

TEST(Batch, AnEmptyCellIsNotFilledFromItsNeighbour) {
  EXPECT_THAT(symbols("n;k\n20,1;\n").out, StartsWith("error: line 2"));
  EXPECT_THAT(run({"swap", "--batch", "-"}, "start,end\nRX XR,\n").out, StartsWith("error"));
  EXPECT_THAT(symbols("k,n,note\n3,4,x\n3,4,\"open\n").out,
              StartsWith("1\nerror: line 3: its quotes do not pair up"));
}

TEST(Batch, AStrayQuoteSpoilsOnlyItsOwnLine) {
  const auto bad = StartsWith("error");
  EXPECT_THAT(lines_of(symbols("id,n,k\n\"a,4,5\nb,4,6\n\"c,4,7\nd,4,8\n").out),
              ::testing::ElementsAre(bad, "0", bad, "1"));
  EXPECT_THAT(
      lines_of(run({"swap", "--batch", "-"}, "start,end\n\"RX\",\"XR\n\"RX\",\"XR\"\n").out),
      ::testing::ElementsAre(bad, "true"));
}

TEST(Batch, AQuotedCellHoldsAGridInAnyLayout) {
  const auto levels = [](const std::string& batch) {
    return run({"swim", "--batch", "-"}, batch).out;
  };
  EXPECT_EQ(levels("name,grid\nGrid,\"[[0,5],[6,3]]\"\n9,\"[[7]]\"\n"), "5\n7\n");
  EXPECT_EQ(levels("grid,a,b\n\"0,2,5\"\n"), "5\n");
  EXPECT_EQ(levels("grid\n\"0,2\n1,3\"\n"), "3\n");
  EXPECT_THAT(levels("id,grid\n2,\"5,6\n,\n7,8\"\n"), StartsWith("error: line 3"));
}

TEST(Batch, AHashLineThatMayBeDataIsSkippedWithAWarning) {
  const Finished named = symbols("id,n,k\n#1,4,5\n#2,4,6\n3,4,5\n");
  EXPECT_EQ(named.out, "1\n");
  EXPECT_THAT(lines_of(named.err), ::testing::ElementsAre(HasSubstr("line 2: lines that begin")));
  EXPECT_EQ(symbols("#\tn\tk\n4\t5\n").out, "1\n");
  EXPECT_THAT(symbols("# k,n\n3,4\n").err, HasSubstr("if this one is a header"));
  EXPECT_EQ(symbols("# n, k\nid,n,k\n# one, two, three\n1,4,5\n").err, "");
}

TEST(Batch, ATitleWithANumberIsNoGrid) {
  EXPECT_EQ(answer({"swim", "--batch", "-"}, "Survey 2024\nid,grid\n1,\"[[0,2],[1,3]]\"\n"), "3");
}

TEST(Batch, AHeaderHoldsHoweverLateItComes) {
  const Finished finished = run_shell(R"(
    coproc quintet symbol --batch -
    for lines in 'My cases' 'k,n\n3,4'; do
      printf "$lines\n" >&"${COPROC[1]}"; read -r -t 300 line <&"${COPROC[0]}"; echo "${line:0:5}"
    done)");
  EXPECT_EQ(finished.out, "error\n1\n");

  std::string titles;
  for (int i = 0; i < 100; ++i) titles += "Title\n";
  EXPECT_EQ(symbols(titles + "k,n\n3,4\n").out, "1\n");
  const Words lines = lines_of(symbols(titles + "Title\nk,n\n3,4\n").out);
  EXPECT_EQ(lines.size(), 102);
  EXPECT_EQ(lines.back(), "1");
}

TEST(Batch, NeverReadsItsOwnOutput) {
  const ScratchFolder folder;
  const std::string path = folder.write("lines", "[[3]]\n");
  for (const std::string command : {"swim --batch", "verify"}) {
    EXPECT_THAT(terminal_output(folder, "ulimit -f 64; quintet " + command + " lines >> lines"),
                HasSubstr("the output goes to the input"));
  }
  EXPECT_EQ(read_file(path), "[[3]]\n");
}

}  // namespace
}  // namespace quintet::test
