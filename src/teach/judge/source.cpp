#include "teach/judge/source.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "common/core/utf8.hpp"
#include "common/text/encoding.hpp"
#include "common/text/text.hpp"
#include "judge_drivers.hpp"
#include "teach/judge/run.hpp"

namespace quintet::cli::judge {
namespace {

constexpr Limits kCompilerLimits{.seconds = 60, .bytes = std::uint64_t{4} << 30};
constexpr int kPythonCompileError = 65;  // The driver's exit code.

bool mentions(std::string_view text, std::string_view word) {
  return text.find(word) != std::string_view::npos;
}

/// Undoes what pages and editors do to code: line ends, odd spaces, invisible marks and Markdown
/// fences. Quotes and dashes stay, since strings may hold them. Every line keeps its number.
std::string with_plain_spacing(std::string_view text) {
  std::string spaced;
  while (!text.empty()) {
    const char32_t character = notation::take_character(text);
    if (character == '\r' && text.starts_with('\n')) continue;
    std::string given;
    append_character(given, character);
    const std::string plain = notation::plain_form(given);
    spaced += character < 0x80 || plain.empty() || plain == " " ? plain : given;
  }
  std::string code;
  for (std::string_view rest = spaced; !rest.empty();) {
    const std::string_view line = notation::take_line(rest);
    code.append(line.starts_with("```") ? "" : line).append("\n");
  }
  return code;
}

/// The command that `variable` holds, such as `ccache g++`, or else `usual`.
std::vector<std::string> tool_command(const char* variable, const char* usual) {
  const char* const value = std::getenv(variable);
  std::string_view rest = notation::trim(value != nullptr ? value : "");
  if (rest.empty()) return {usual};
  if (access(value, X_OK) == 0) return {value};  // A path may hold spaces.
  std::vector<std::string> words;
  while (!rest.empty()) {
    rest = notation::trim(rest.substr(words.emplace_back(rest.substr(0, rest.find(' '))).size()));
  }
  return words;
}

std::string cpp_string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    const bool special = code < ' ' || byte == '"' || byte == '\\';
    literal += special ? fmt::format("\\{:03o}", code) : std::string(1, byte);
  }
  return literal + '"';
}

class Builder {
 public:
  Builder(const Source& source, const check::Problem& problem, const Workspace& workspace,
          const Control& control)
      : source_(source), problem_(problem), workspace_(workspace), control_(control) {}

  [[nodiscard]] Build build(const std::string& code) const {
    if (source_.language == Language::python) return build_python(code);
    Build supplied = build_cpp(code, true);
    // Only the compiler can tell a TreeNode of the solution's own from one in a comment or #if.
    for (std::string_view rest = supplied.messages; !rest.empty();) {
      const std::string_view line = notation::take_line(rest);
      if (mentions(line, "redefinition") && mentions(line, "TreeNode")) {
        return build_cpp(code, false);
      }
    }
    return supplied;
  }

 private:
  [[nodiscard]] Build build_cpp(const std::string& code, bool supplies_tree_node) const {
    const std::string unit = fmt::format(
        "#define QUINTET_SUPPLIES_TREE_NODE {:d}\n#line 1 \"<judge>\"\n{}"
        "#line 1 {}\n{}\n#line 1 \"<judge>\"\n#undef main\nQUINTET_SERVE({}, {})\n",
        supplies_tree_node, kCppDriver, cpp_string_literal(source_.path), code, problem_.name,
        problem_.method);
    const std::string program = workspace_.path() / "solution";
    Launch compiler{.words = tool_command("CXX", "c++"),
                    .environment = {{"TMPDIR", workspace_.path()}, {"LC_ALL", "C"}}};
    // With assertions, an index out of range is a crash with a message, and no matter of luck.
    // Clang 14 miscompiles `if consteval`, which the library avoids without that macro.
    compiler.words.insert(compiler.words.end(), {"-std=c++2b", "-U__cpp_if_consteval", "-O2", "-w",
                                                 "-D_GLIBCXX_ASSERTIONS", "-pthread", "-o", program,
                                                 workspace_.write("solution.cpp", unit)});
    const Outcome outcome = run_tool(compiler, "CXX", "a C++ compiler");
    if (outcome.succeeded()) return {Launch{.words = {program}, .is_driver = true}};
    if (outcome.end == Outcome::End::out_of_time || outcome.end == Outcome::End::out_of_memory) {
      return {std::nullopt, fmt::format("compiling took more than {} s or {} GB",
                                        kCompilerLimits.seconds, kCompilerLimits.bytes >> 30)};
    }
    const std::string& messages = outcome.first_messages;
    const bool blames_code = mentions(messages, source_.path + ":") ||
                             mentions(messages, "<judge>:") || mentions(messages, "undefined") ||
                             mentions(messages, "relocation");
    if (!blames_code || mentions(messages, "No space left")) fail_tool(compiler, outcome);
    return {std::nullopt, messages};
  }

  [[nodiscard]] Build build_python(const std::string& code) const {
    // A fixed hash seed keeps the order of sets, and so the verdict, the same in every run.
    Launch program{.words = tool_command("PYTHON", "python3"),
                   .environment = {{"PYTHONHASHSEED", "0"}, {"PYTHONDONTWRITEBYTECODE", "1"}},
                   .is_driver = true};
    program.words.insert(program.words.end(), {workspace_.write("driver.py", kPythonDriver),
                                               workspace_.write("solution.txt", code), source_.path,
                                               std::string(problem_.method)});
    Launch checker = program;
    checker.words.emplace_back("check");
    std::string interpreter;
    const Outcome outcome = run_tool(checker, "PYTHON", "Python 3", &interpreter);
    // A version manager's `python3` is a script that takes longer to start than Python does.
    if (program.words[0] == "python3" && !interpreter.empty()) program.words[0] = interpreter;
    program.words.emplace_back(problem_.name);
    if (outcome.succeeded()) return {program};
    if (outcome.code != kPythonCompileError) fail_tool(checker, outcome);
    return {std::nullopt, outcome.first_messages};
  }

  Outcome run_tool(const Launch& tool, std::string_view variable, std::string_view what,
                   std::string* last_line = nullptr) const {
    const Watcher watcher{.on_line =
                              [last_line](std::string_view line) {
                                if (last_line != nullptr) *last_line = line;
                                return kCompilerLimits.seconds;
                              },
                          .on_tick =
                              [this] {
                                control_.throw_if_cancelled();
                                control_.report({"compiling"});
                              }};
    try {
      return run_program(tool, "", kCompilerLimits, watcher);
    } catch (const IoError& error) {
      throw IoError(fmt::format("{}; install {}, or name it in ${}", error.what(), what, variable));
    }
  }

  [[noreturn]] static void fail_tool(const Launch& tool, const Outcome& outcome) {
    const std::string_view messages = notation::trim(outcome.first_messages);
    throw IoError(fmt::format("{} failed, through no fault of the solution{}{}",
                              notation::quote(tool.words[0]), messages.empty() ? "" : ":\n",
                              messages));
  }

  const Source& source_;
  const check::Problem& problem_;
  const Workspace& workspace_;
  const Control& control_;
};

}  // namespace

std::optional<Language> language_of(const std::string& path) {
  const std::string extension = std::filesystem::path(path).extension();
  for (const std::string_view known : {".cpp", ".cc", ".cxx", ".c++"}) {
    if (notation::equal_ignoring_case(extension, known)) return Language::cpp;
  }
  if (notation::equal_ignoring_case(extension, ".py")) return Language::python;
  return std::nullopt;
}

Build build_solution(const Source& source, const check::Problem& problem,
                     const Workspace& workspace, const Control& control) {
  const Builder builder(source, problem, workspace, control);
  const std::string code = with_plain_spacing(source.text);
  Build build = builder.build(code);
  if (build.program) return build;
  // Perhaps a chat or a word processor has curled its quotes.
  const std::string straightened = notation::plain_form(code);
  return straightened == code ? build : builder.build(straightened);
}

}  // namespace quintet::cli::judge
