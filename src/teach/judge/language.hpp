#pragma once

// The languages that the judge takes. Each is one row of the table in language.cpp, and one file in
// drivers/.
//
// A driver writes the line "started" to descriptor 4 before any of the solution's code runs. It
// then reads one case a line from descriptor 3, and writes one line for each to descriptor 4: the
// answer; "?" and a value of the wrong type; or "!" and the key of a node that it reached twice.
// Its lines between `// #if NAME` and `// #endif` are kept only for the problem of that name, or
// while it supplies that name to the solution.

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quintet::cli::judge {

using Words = std::vector<std::string_view>;

/// A command, with fields that the builder fills in: {folder}, {solution} and {driver} are paths,
/// {problem} and {method} are names, and {stack_bytes}, {stack_kb} and {heap_mb} are limits.
struct Step {
  /// The environment variable that may name another tool than the first word, if there is one.
  const char* variable = nullptr;
  Words words;
  std::vector<std::pair<std::string_view, std::string_view>> environment{};
};

/// When a line of the compiler's holds both words, the driver starts or stops supplying `name`.
/// Only a compiler can tell a definition from a comment or a local variable.
struct Remedy {
  std::string_view complaint;
  std::string_view name;
};

/// What to tell an author whose rejected solution shows one of these signs.
struct Advice {
  Words in_messages{};
  Words in_code{};
  std::string_view note;
};

struct Language {
  std::string_view name;  ///< As --language has it.
  std::string_view title;
  Words extensions;          ///< The usual one first.
  std::string_view package;  ///< Debian's.
  std::string_view driver;   ///< Its file in drivers/.
  std::string_view solution_file;

  /// Stands before the solution on its first line, so that every line keeps its number.
  std::string_view head{};
  std::string_view tail{};     ///< Follows the solution. It may hold fields.
  Words dropped_statements{};  ///< By their first words.
  /// How some lines begin, and how they must begin to stand beside the driver.
  std::vector<std::pair<std::string_view, std::string_view>> rewrites{};
  /// Packages that are imported once the compiler has missed them.
  Words imports_on_demand{};
  std::vector<Remedy> remedies{};

  /// An interpreter's `build` runs the driver, to check the syntax.
  bool is_interpreted = false;
  Step build;
  Step run;
  /// Compilers to try when the usual one fails, by their names and their first useful versions.
  std::vector<std::pair<std::string_view, int>> newer_compilers{};
  std::vector<Advice> advice{};
};

std::span<const Language> all_languages();

/// By the file's extension. Null if it has none that is known.
const Language* language_of(const std::string& path);

/// ".cpp, .py, .java, .go, .js or .rs".
std::string usual_extensions();

}  // namespace quintet::cli::judge
