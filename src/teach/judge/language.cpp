#include "teach/judge/language.hpp"

#include <array>
#include <filesystem>

#include "common/text/text.hpp"

namespace quintet::cli::judge {
namespace {

Language cpp_language() {
  return {
      .name = "cpp",
      .title = "C++",
      .extensions = {".cpp", ".cc", ".cxx", ".c++"},
      .package = "g++",
      .driver = "driver.hpp",
      .solution_file = "solution.cpp",
      .tail = "#line 1 \"<judge>\"\n#undef main\nQUINTET_SERVE({problem}, {method})\n",
      .remedies = {{"redefinition", "TreeNode"}},
      // With assertions, an index out of range is a crash with a message, and no matter of luck.
      // Clang 14 miscompiles `if consteval`, which the library avoids without that macro.
      .build = {"CXX",
                {"c++", "-std=c++2b", "-U__cpp_if_consteval", "-O2", "-w", "-D_GLIBCXX_ASSERTIONS",
                 "-pthread", "-include", "{driver}", "-o", "{folder}/program", "{solution}"},
                {{"LC_ALL", "C"}}},
      .run = {.words = {"{folder}/program"}},
      .newer_compilers = {{"g++", 14}, {"clang++", 18}},
      .advice = {{.in_messages = {"this auto", "this const auto"},
                  .note = "`this` as a parameter needs g++ 14, clang++ 18 or a newer compiler; "
                          "install one, or name it in $CXX"},
                 {.in_messages = {"ranges::to<", "ranges::fold_", "ranges::contains",
                                  "ranges::iota", "views::zip", "views::enumerate",
                                  "views::adjacent", "views::pairwise", "println", "std::format",
                                  "<print>", "<format>"},
                  .note = "this part of the library needs a newer compiler, such as g++ 14; "
                          "install one, or name it in $CXX"}},
  };
}

Language python_language() {
  return {
      .name = "python",
      .title = "Python 3",
      .extensions = {".py"},
      .package = "python3",
      .driver = "driver.py",
      .solution_file = "solution.py",
      .is_interpreted = true,
      .build = {"PYTHON", {"python3", "{driver}", "{solution}", "{method}", "check"}},
      // A fixed hash seed keeps the order of sets, and so the verdict, the same in every run.
      .run = {"PYTHON",
              {"python3", "{driver}", "{solution}", "{method}", "{problem}"},
              {{"PYTHONHASHSEED", "0"}, {"PYTHONDONTWRITEBYTECODE", "1"}}},
      .advice = {{.in_messages = {"'xrange'", "call to 'print'", "name 'unicode'", "name 'long'",
                                  "name 'unichr'", "name 'basestring'", "name 'cmp'", "'maxint'",
                                  "'iteritems'", "'itervalues'", "'iterkeys'", "'has_key'",
                                  "named 'Queue'", "'izip'", "'imap'"},
                  .note = "this is Python 2, and the judge runs Python 3: write range for xrange, "
                          "print(x) for print x, and // to divide whole numbers"},
                 {.in_messages = {"short of the recursion limit"},
                  .note = "Python 3.12 and 3.13 stop recursion early where it goes through a "
                          "built-in such as any or min; write a loop there, or name another "
                          "Python in $PYTHON"},
                 {.in_code = {"class Solution(object)"},
                  .note = "`class Solution(object)` is how the contest's Python 2 begins; the "
                          "judge runs Python 3, where whole numbers are divided with //"}},
  };
}

Language java_language() {
  return {
      .name = "java",
      .title = "Java",
      .extensions = {".java"},
      .package = "default-jdk-headless",
      .driver = "Driver.java",
      .solution_file = "Solution.java",
      .head =
          "import java.io.*; import java.math.*; import java.util.*; "
          "import java.util.concurrent.*; import java.util.concurrent.atomic.*; "
          "import java.util.function.*; import java.util.regex.*; import java.util.stream.*; ",
      .dropped_statements = {"package ", "import javafx."},
      .rewrites = {{"public class ", "class "}, {"public final class ", "final class "}},
      .remedies = {{"duplicate class", "TreeNode"}, {"symbol:", "Pair"}},
      .build = {"JAVAC",
                {"javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
                 "-J-Duser.language=en", "-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-cp",
                 "{folder}", "-d", "{folder}", "{solution}", "{driver}"}},
      // A heap that starts small grows only for what is alive, so garbage is no memory limit.
      .run = {"JAVA",
              {"java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m", "-Xmx{heap_mb}m", "-cp",
               "{folder}", "QuintetDriver", "{solution}", "{stack_bytes}"}},
      .advice = {{.in_messages = {"method getFirst()", "method getLast()", "method removeFirst()",
                                  "method removeLast()", "method addFirst(", "method addLast("},
                  .note = "a List has this method only from Java 21; install that, or name it in "
                          "$JAVAC and $JAVA"}},
  };
}

Language go_language() {
  return {
      .name = "go",
      .title = "Go",
      .extensions = {".go"},
      .package = "golang-go",
      .driver = "driver.go",
      .solution_file = "solution.go",
      .head = "package main; ",
      .dropped_statements = {"package "},
      .rewrites = {{"func main(", "func _("}},
      .imports_on_demand =
          {"bufio",     "bytes", "cmp",     "container/heap", "container/list", "errors",
           "fmt",       "log",   "maps",    "math",           "math/big",       "math/bits",
           "math/rand", "os",    "reflect", "regexp",         "runtime",        "runtime/debug",
           "slices",    "sort",  "strconv", "strings",        "sync",           "time",
           "unicode"},
      .remedies = {{"redeclared", "TreeNode"}, {"undefined:", "min"}, {"undefined:", "max"}},
      // These settings keep Go from the network, and from any module around the user.
      .build = {"GO",
                {"go", "build", "-gcflags=-e", "-ldflags=-s -w", "-o", "{folder}/program",
                 "{driver}", "{solution}"},
                {{"GO111MODULE", "off"}, {"GOTOOLCHAIN", "local"}, {"CGO_ENABLED", "0"}}},
      .run = {.words = {"{folder}/program", "{stack_bytes}"},
              .environment = {{"GOTRACEBACK", "none"}}},
      .advice = {{.in_messages = {"package \"slices\"", "package \"maps\"", "package \"cmp\"",
                                  "undefined: clear", "cannot range over"},
                  .note = "slices, maps, cmp, clear and a range over a number need Go 1.22; "
                          "install that, or name it in $GO"}},
  };
}

Language javascript_language() {
  return {
      .name = "javascript",
      .title = "JavaScript",
      .extensions = {".js", ".mjs", ".cjs"},
      .package = "nodejs",
      .driver = "driver.cjs",
      .solution_file = "solution.js",
      .rewrites = {{"export default ", ""}, {"export ", ""}},
      .is_interpreted = true,
      .build = {"NODE", {"node", "{driver}", "{solution}", "{method}", "check"}},
      .run = {"NODE",
              {"node", "--stack-size={stack_kb}", "--max-old-space-size={heap_mb}", "{driver}",
               "{solution}", "{method}", "{problem}"}},
      .advice = {{.in_messages = {"toSorted is not", "toReversed is not", "toSpliced is not",
                                  "with is not a function"},
                  .note = "this method needs Node.js 20; install that, or name it in $NODE"},
                 {.in_messages = {"ReferenceError: _ is not defined"},
                  .note = "the contest supplies lodash as _, and the judge does not"}},
  };
}

Language rust_language() {
  return {
      .name = "rust",
      .title = "Rust",
      .extensions = {".rs"},
      .package = "rustc",
      .driver = "driver.rs",
      .solution_file = "solution.rs",
      .tail = "mod driver;\nuse driver::supplied::*;\nfn main() {{ driver::serve() }}\n",
      .rewrites = {{"fn main(", "fn _main("}, {"pub fn main(", "fn _main("}},
      .build = {"RUSTC",
                {"rustc", "--edition=2021", "-Copt-level=2", "-Cstrip=symbols", "--cap-lints=allow",
                 "-o", "{folder}/program", "{solution}"}},
      .run = {.words = {"{folder}/program"}, .environment = {{"RUST_BACKTRACE", "0"}}},
      .advice = {{.in_messages = {"error[E0658]"},
                  .note = "this needs a newer Rust; install one, or name it in $RUSTC"}},
  };
}

}  // namespace

std::span<const Language> all_languages() {
  static const std::array languages{cpp_language(), python_language(),     java_language(),
                                    go_language(),  javascript_language(), rust_language()};
  return languages;
}

const Language* language_of(const std::string& path) {
  const std::string extension = std::filesystem::path(path).extension();
  for (const Language& language : all_languages()) {
    for (const std::string_view known : language.extensions) {
      if (notation::equal_ignoring_case(extension, known)) return &language;
    }
  }
  return nullptr;
}

std::string usual_extensions() {
  const auto usual = [](const Language& language) { return language.extensions.front(); };
  const auto languages = all_languages();
  return notation::joined(languages.first(languages.size() - 1), ", ", usual)
      .append(" or ")
      .append(usual(languages.back()));
}

}  // namespace quintet::cli::judge
