// Each language's lessons and driver. A language whose tools are missing is skipped, unless
// QUINTET_TEST_ALL_LANGUAGES=1.

#include <cstdlib>
#include <map>

#include "teach/command/judge_support.hpp"

namespace quintet::test {
namespace {

struct TestedLanguage {
  const char* name;
  const char* extension;
  const char* tool;
  /// A right `split` with all that people leave in: prints, a main, and a TreeNode of their own.
  const char* cluttered_split;
  /// A `symbol` that fails on its line 3 when k is 3.
  const char* crashing_symbol;
  /// A `symbol` with a slip on its line 2.
  const char* misspelt_symbol;
  /// A `split` that returns the root twice.
  const char* doubling_split;
};

void PrintTo(const TestedLanguage& language, std::ostream* stream) { *stream << language.name; }

constexpr TestedLanguage kTestedJava{
    "java",
    ".java",
    "javac",
    R"(package homework.week3;
import java.util.List;
import javafx.util.Pair;
public class TreeNode { int val; TreeNode left, right; TreeNode(int x) { val = x; } }
public class Solution {
  public TreeNode[] splitBST(TreeNode root, int target) {
    System.out.println("naïve " + new Pair<>(1, BigInteger.ONE).getKey() + new ArrayList<>());
    System.err.println(IntStream.range(0, 2).sum());
    if (root == null) return new TreeNode[2];
    boolean low = root.val <= target;
    TreeNode[] parts = splitBST(low ? root.right : root.left, target);
    if (low) root.right = parts[0]; else root.left = parts[1];
    parts[low ? 0 : 1] = root;
    return parts;
  }
  public static void main(String[] words) { System.exit(3); }
})",
    "class Solution {\n  int kthGrammar(int n, int k) {\n    int unused = 1 / (k - 3);\n"
    "    return Integer.bitCount(k - 1) % 2;\n  }\n}",
    "class Solution {\n  int kthGrammar(int n, int k) { return row; }\n}",
    "class Solution { TreeNode[] splitBST(TreeNode r, int v) { return new TreeNode[] {r, r}; } }"};

constexpr TestedLanguage kTestedGo{
    "go",
    ".go",
    "go",
    R"(package homework // Week 3.
import "fmt"
type TreeNode struct { Val int; Left, Right *TreeNode }
const verbose = true
func max(a, b int) int { return a }
func splitBST(root *TreeNode, target int) []*TreeNode {
	list := []int{min(2, 1), max(1, 2), math.MaxInt32}
	sort.Ints(list)
	debug.SetGCPercent(400)
	fmt.Println(list)
	println(target)
	if root == nil { return make([]*TreeNode, 2) }
	side, link := 0, &root.Right
	if root.Val > target { side, link = 1, &root.Left }
	parts := splitBST(*link, target)
	*link, parts[side] = parts[side], root
	return parts
}
func main() { os.Exit(3) })",
    "func kthGrammar(n int, k int) int {\n\tzero := 0\n\tzero /= k - 3\n"
    "\treturn zero + bits.OnesCount(uint(k-1))%2\n}",
    "func kthGrammar(n int, k int) int {\n\treturn time\n}",
    "func splitBST(r *TreeNode, v int) []*TreeNode { return []*TreeNode{r, r} }"};

constexpr TestedLanguage kTestedJavaScript{
    "javascript",
    ".js",
    "node",
    R"(class TreeNode { constructor(val) { this.val = val; } }
const assert = require("assert");
const { MaxPriorityQueue } = require("@datastructures-js/priority-queue");
const ends = new Deque([1]).pushFront(0).pushBack(2);
assert.deepEqual([ends.popBack(), ends.back(), ends.popFront(), ends.popFront(), ends.popBack()],
                 [2, 1, 0, 1, null]);
const deep = (calls) => calls && deep(calls - 1);
deep(50000);
const keyed = new MaxPriorityQueue({ priority: (pair) => pair[1] });
const compared = new PriorityQueue((a, b) => a - b);
const line = new Queue([7]);
for (const key of [3, 9, 1, 8, 2]) keyed.enqueue(["key", key]), compared.push(key), line.push(key);
for (const key of [9, 8, 3, 2, 1]) assert.equal(keyed.dequeue().element[1], key);
for (const key of [1, 2, 3, 8, 9]) assert.equal(compared.pop(), key);
assert(line.dequeue() === 7 && line.front() === 3 && line.size() === 5 && keyed.isEmpty());
export const splitBST = (root, target) => {
  console.log(root);
  process.stdout.write("0\n");
  if (!root) return [null, null];
  const [side, link] = root.val <= target ? [0, "right"] : [1, "left"];
  const parts = splitBST(root[link], target);
  [root[link], parts[side]] = [parts[side], root];
  return parts;
};
module.exports = splitBST;)",
    "function kthGrammar(n, k) {\n  if (k === 3)\n    null.row;\n"
    "  return (k - 1).toString(2).replaceAll('0', '').length % 2;\n}",
    "function kthGrammar(n, k) {\n  return 1 +* 2;\n}",
    "var splitBST = (root) => [root, root];"};

constexpr TestedLanguage kTestedRust{
    "rust",
    ".rs",
    "rustc",
    R"(#![allow(dead_code)]
use std::{cell::RefCell, collections::HashMap, rc::Rc};
type Link = Option<Rc<RefCell<TreeNode>>>;
pub struct TreeNode { pub val: i32, pub left: Link, pub right: Link }
struct Solution;
impl Solution {
    fn split_bst(root: Link, target: i32) -> Vec<Link> {
        println!("{:?}", HashMap::from([(1, VecDeque::from([max(1, 2)]))]));
        eprintln!("{}", target);
        if root.is_none() { return vec![None, None]; }
        let shared = root.unwrap();
        let node = &mut *shared.borrow_mut();
        let side = (node.val > target) as usize;
        let link = if side == 0 { &mut node.right } else { &mut node.left };
        let mut parts = Self::split_bst(link.take(), target);
        *link = parts[side].replace(shared.clone());
        parts
    }
}
fn main() { std::process::exit(3) })",
    "impl Solution {\n  pub fn kth_grammar(n: i32, k: i32) -> i32 {\n    assert!(k != 3);\n"
    "    (k - 1).count_ones() as i32 % 2\n  }\n}",
    "impl Solution {\n  pub fn kth_grammar(n: i32, k: i32) -> i32 { row }\n}",
    "type Link = Option<Rc<RefCell<TreeNode>>>;\n"
    "impl Solution { pub fn split_bst(r: Link, v: i32) -> Vec<Link> { vec![r.clone(), r] } }"};

// judge_source_test.cpp has the drivers' tests for these two.
constexpr TestedLanguage kTestedCpp{"cpp", ".cpp", "c++", "", "", "", ""};
constexpr TestedLanguage kTestedPython{"python", ".py", "python3", "", "", "", ""};

bool has_tool(const std::string& tool) {
  if (run_shell("command -v " + tool).exit == 0) return true;
  const char* const all = std::getenv("QUINTET_TEST_ALL_LANGUAGES");
  EXPECT_FALSE(all != nullptr && std::string_view(all) == "1") << tool << " is not installed";
  return false;
}

// Nearly all the time goes to tools, which are not sanitized. Python and Go are quick, and between
// them they reach the judge's code for every kind of language.
#define SKIP_WITHOUT_TOOL(tool)                                                            \
  if (kSanitized && std::string_view(tool) != "python3" && std::string_view(tool) != "go") \
    GTEST_SKIP() << "the plain build runs this";                                           \
  if (!has_tool(tool)) GTEST_SKIP() << (tool) << " is not installed"

class JudgeLanguages : public ::testing::TestWithParam<TestedLanguage> {
 protected:
  nlohmann::json judge_code(const std::string& problem, const std::string& code) {
    return judged({problem, folder_.write(std::string("my try") + GetParam().extension, code)});
  }

  nlohmann::json judge_lessons(const std::string& problem, const std::string& part) {
    return judge_code(problem, answer({"learn", problem, part, "--language", GetParam().name}));
  }

  ScratchFolder folder_;
};

TEST_P(JudgeLanguages, EachLessonsSolutionIsAccepted) {
  SKIP_WITHOUT_TOOL(GetParam().tool);
  for (const char* problem : {"swim", "slide", "swap", "split", "symbol"}) {
    const nlohmann::json result = judge_lessons(problem, "--solution");
    EXPECT_EQ(judged_summary(result), "accepted") << result;
    EXPECT_GT(result.value("seconds", 0.0), 0);
    EXPECT_GT(result.value("peak_bytes", 0), 1 << 20);
  }
}

TEST_P(JudgeLanguages, EachStarterCompilesAndIsCaughtAtAMinimalInput) {
  SKIP_WITHOUT_TOOL(GetParam().tool);
  const std::map<std::string, std::string> smallest{{"swim", "[[0,2],[1,3]]"},
                                                    {"slide", "[[1,2,0],[4,5,3]]"},
                                                    {"swap", R"("X" "X")"},
                                                    {"split", "[0] 0"},
                                                    {"symbol", "2 2"}};
  for (const auto& [problem, input] : smallest) {
    nlohmann::json result = judge_lessons(problem, "--starter");
    EXPECT_EQ(judged_summary(result), "wrong answer at " + input) << result;
    EXPECT_EQ(result["failure"]["minimal"], true);
  }
}

INSTANTIATE_TEST_SUITE_P(, JudgeLanguages,
                         ::testing::Values(kTestedCpp, kTestedPython, kTestedJava, kTestedGo,
                                           kTestedJavaScript, kTestedRust));

class JudgeLanguagesDriver : public JudgeLanguages {};

TEST_P(JudgeLanguagesDriver, TakesClutterAndNamesTheUsersOwnLines) {
  const TestedLanguage& language = GetParam();
  SKIP_WITHOUT_TOOL(language.tool);
  nlohmann::json result = judge_code("split", language.cluttered_split);
  EXPECT_EQ(judged_summary(result), "accepted") << result;

  const std::string file = folder_ / (std::string("my try") + language.extension);
  result = judge_code("symbol", language.crashing_symbol);
  EXPECT_EQ(judged_summary(result), "crash at 3 3");
  EXPECT_THAT(result["failure"].value("messages", ""), HasSubstr(file + ":3"));

  result = judge_code("symbol", language.misspelt_symbol);
  EXPECT_EQ(judged_summary(result), "compile error");
  EXPECT_THAT(result["failure"].value("messages", ""), HasSubstr(file + ":2"));
  EXPECT_THAT(result["failure"].value("messages", ""), Not(HasSubstr(file + ":1")));
  EXPECT_TRUE(result["failure"]["notes"].empty());

  result = judge_code("swap", language.crashing_symbol);
  EXPECT_EQ(judged_summary(result), "compile error");
  EXPECT_THAT(result["failure"].dump(),
              HasSubstr(std::string_view(language.name) == "javascript" ? "no function canTransform"
                                                                        : "learn swap --starter"));

  result = judge_code("split", language.doubling_split);
  EXPECT_THAT(result["failure"].value("reason", ""), HasSubstr("node 0 is reached twice"));
}

INSTANTIATE_TEST_SUITE_P(, JudgeLanguagesDriver,
                         ::testing::Values(kTestedJava, kTestedGo, kTestedJavaScript, kTestedRust));

TEST_F(JudgeLanguages, AStudentGoesFromTheLessonToAccepted) {
  SKIP_WITHOUT_TOOL("javac");
  EXPECT_THAT(answer({"learn", "symbol"}),
              ::testing::AllOf(HasSubstr("01101001"), Not(HasSubstr("binary"))));
  const std::string starter = answer({"learn", "symbol", "--starter", "--language", "java"});
  const auto with_body = [&](const std::string& body) {
    const std::string empty_body = "return 0;";
    return folder_.write("mine.java", std::string(starter).replace(starter.find(empty_body),
                                                                   empty_body.size(), body));
  };

  const std::string builds_rows = with_body(R"(String row = "0";
    for (int i = 1; i < n; i++) {
      String next = "";
      for (char symbol : row.toCharArray()) next += symbol == '0' ? "01" : "10";
      row = next;
    }
    return row.charAt(k - 1) - '0';)");
  const Finished slow = run(
      {"judge", "symbol", builds_rows, "--growth", "--time-limit", "0.5", "--shrink-limit", "0.1"});
  EXPECT_EQ(slow.exit, 1);
  EXPECT_THAT(slow.out, StartsWith("time limit\n"));
  EXPECT_THAT(slow.out, HasSubstr("  hint:     quintet learn symbol --hint 1\n"));
  EXPECT_THAT(lines_of(slow.out).back(),
              ::testing::MatchesRegex("exponential; .* with each row: .* at n = 30"));

  EXPECT_THAT(answer({"learn", "symbol", "--hint", "1"}), HasSubstr("--hint 2"));
  EXPECT_THAT(answer({"learn", "symbol", "--hint", "2"}), HasSubstr("--hint 3"));
  EXPECT_THAT(answer({"learn", "symbol", "--hint", "3"}), HasSubstr("k - 1 in binary"));

  const Finished quick = run(
      {"judge", "symbol", with_body("return Integer.bitCount(k - 1) % 2;"), "--time-limit", "120"});
  EXPECT_EQ(quick.out, "accepted\n");
  EXPECT_THAT(quick.err, ::testing::ContainsRegex("606 cases in .*s, using at most [0-9]+ MB"));
}

TEST_F(JudgeLanguages, GoNamesTheCauseOfEndlessRecursion) {
  SKIP_WITHOUT_TOOL("go");
  const std::string code = "func kthGrammar(n int, k int) int { return kthGrammar(n, k) + 1 }";
  nlohmann::json result = judged({"symbol", folder_.write("mine.go", code)});
  EXPECT_THAT(result["failure"].value("messages", ""), ::testing::EndsWith("stack overflow\n"));
}

TEST_F(JudgeLanguages, ANewerCompilerIsUsedIfThereIsOneAndElseNamed) {
  // Both compilers are stand-ins, and a macro makes the second one the newer.
  const std::string compiler = lines_of(run_shell("command -v c++").out).front();
  const auto add_tool = [&](const std::string& name, const std::string& options) {
    const std::string script = "#!/bin/sh\nPATH=/usr/bin:/bin exec " + compiler + " \"$@\"" +
                               kQuickCppOptions + options + "\n";
    std::filesystem::permissions(folder_.write(name, script), std::filesystem::perms::owner_all);
  };
  const Words judging{
      "judge", "symbol", "--time-limit", "120",
      folder_.write("mine.cpp", "#ifndef NEWER\n#error [](this auto&& self) {}\n#endif\n" +
                                    std::string("struct Solution { int kthGrammar(int, int k) "
                                                "{ return __builtin_parity(k - 1); } };"))};
  const Words environment{"PATH=" + folder_.path().string(), "CXX="};
  add_tool("c++", "");
  EXPECT_THAT(run(judging, "", environment).out,
              StartsWith("compile error\n  note: `this` as a parameter needs g++ 14"));
  add_tool("g++-15", "-DNEWER");
  EXPECT_EQ(run(judging, "", environment).out, "accepted\n");
}

TEST_F(JudgeLanguages, DeepRecursionThroughACacheWorksInEachInstalledPython) {
  const std::string file =
      folder_.write("mine.py", "@cache\ndef deep(n): return n and deep(n - 1)\n" +
                                   symbol_solution_with("n == 30 and deep(50000)"));
  // The stand-in checks the way round the limit where no such Python is installed.
  const std::string as_3_13 =
      folder_.write("as_3_13.py",
                    "import runpy, sys\nsys.version_info = (3, 13)\ndel sys.argv[0]\n"
                    "runpy.run_path(sys.argv[0], run_name='__main__')");
  const std::string asks_for_the_cache = folder_.write(
      "cache.py", symbol_solution_with("assert type(cache(abs)).__name__ == 'function'"));
  EXPECT_EQ(run({"judge", "symbol", asks_for_the_cache, "--time-limit", "120"}, "",
                {"PYTHON=python3 " + as_3_13})
                .out,
            "accepted\n");

  for (const std::string python : {"python3.12", "python3.13", "python3.14"}) {
    if (run_shell(python + " -V").exit != 0) continue;
    EXPECT_EQ(run({"judge", "symbol", file, "--time-limit", "120"}, "", {"PYTHON=" + python}).out,
              "accepted\n")
        << python;
  }
}

}  // namespace
}  // namespace quintet::test
