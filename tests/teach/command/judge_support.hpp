#pragma once

#include <algorithm>

#include "support/harness.hpp"

namespace quintet::test {

/// C++17 unoptimised, whose largest headers are kept out by their include guards.
inline constexpr const char* kQuickCppOptions =
    " -std=c++17 -O0 -D_GLIBCXX_REGEX -D_GLIBCXX_FILESYSTEM -D_GLIBCXX_FUTURE -D_GLIBCXX_RANDOM"
    " -D_GLIBCXX_VALARRAY -D_GLIBCXX_COMPLEX ";

/// Runs the command with tools that start sooner than the usual ones, which would take most of
/// these tests' time: quick C++, Python without a version manager or site packages, and Java
/// without its optimising compiler.
inline Finished run_with_quick_tools(const Words& arguments) {
  const ScratchFolder folder;
  const std::string compiler =
      folder.write("c++", std::string("exec c++ \"$@\"") + kQuickCppOptions);
  const std::string python =
      std::filesystem::exists("/usr/bin/python3") ? "/usr/bin/python3" : "python3";
  return run(
      arguments, "",
      {"CXX=bash " + compiler, "PYTHON=" + python + " -S", "JAVA=java -XX:TieredStopAtLevel=1"});
}

/// The result of `quintet judge --json ARGUMENTS`, whose exit code must match its verdict.
/// Limits of time that are not given are generous.
inline nlohmann::json judged(Words arguments) {
  for (const char* limit : {"--time-limit", "--shrink-limit"}) {
    if (std::ranges::count(arguments, limit) == 0)
      arguments.insert(arguments.begin(), {limit, "120"});
  }
  arguments.insert(arguments.begin(), {"judge", "--json"});
  const Finished finished = run_with_quick_tools(arguments);
  nlohmann::json result = nlohmann::json::parse(finished.out, nullptr, false);
  if (!result.is_object()) {
    ADD_FAILURE() << "exit code " << finished.exit << ": " << finished.err;
    return nlohmann::json::object();
  }
  EXPECT_EQ(finished.exit, result["answer"] == "accepted" ? 0 : 1);
  return result;
}

/// "accepted", or a verdict with its failing input: "crash at 3 1".
inline std::string judged_summary(nlohmann::json result) {
  const std::string verdict = result.value("answer", "none");
  const nlohmann::json input = result["failure"]["input"];
  return input.is_string() ? verdict + " at " + input.get<std::string>() : verdict;
}

/// A Python solution to `symbol` that is right unless `statement`, which runs first, spoils it.
inline std::string symbol_solution_with(const std::string& statement) {
  return "class Solution:\n    def kthGrammar(self, n, k):\n        " + statement +
         "\n        return bin(k - 1).count('1') % 2\n";
}

}  // namespace quintet::test
