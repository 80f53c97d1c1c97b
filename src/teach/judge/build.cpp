#include "teach/judge/build.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "common/text/encoding.hpp"
#include "common/text/text.hpp"
#include "teach/judge/run.hpp"

namespace quintet::cli::judge {
namespace {

constexpr Limits kCompilerLimits{.seconds = 60, .bytes = std::uint64_t{4} << 30};
constexpr int kInterpretedCompileError = 65;  // The exit code of a driver that checks the syntax.
constexpr std::uint64_t kLargestStackBytes = std::uint64_t{256} << 20;
constexpr int kVersionsAhead = 20;  // How far past its first useful version a compiler is sought.

std::string_view setting(const char* variable) {
  const char* const value = variable != nullptr ? std::getenv(variable) : nullptr;
  return notation::trim(value != nullptr ? value : "");
}

/// The command that the step's variable holds, such as `ccache g++`, or else `usual`.
std::vector<std::string> tool_command(const Step& step, const std::string& usual) {
  std::string_view rest = setting(step.variable);
  if (rest.empty()) return {usual};
  const std::string whole(rest);
  if (access(whole.c_str(), X_OK) == 0) return {whole};  // A path may hold spaces.
  std::vector<std::string> words;
  while (!rest.empty()) {
    rest = notation::trim(rest.substr(words.emplace_back(rest.substr(0, rest.find(' '))).size()));
  }
  return words;
}

bool is_installed(std::string_view tool) {
  for (std::string_view folders = setting("PATH"); !folders.empty();) {
    const std::string_view folder = folders.substr(0, folders.find(':'));
    if (access(fmt::format("{}/{}", folder, tool).c_str(), X_OK) == 0) return true;
    folders.remove_prefix(std::min(folder.size() + 1, folders.size()));
  }
  return false;
}

/// Such as `g++-14`. Nothing if the user has named a compiler.
std::optional<std::string> newer_compiler(const Language& language) {
  if (!setting(language.build.variable).empty()) return std::nullopt;
  for (const auto& [name, first] : language.newer_compilers) {
    for (int version = first + kVersionsAhead; version >= first; --version) {
      if (std::string tool = fmt::format("{}-{}", name, version); is_installed(tool)) return tool;
    }
  }
  return std::nullopt;
}

/// Whether a line of `messages` holds the complaint, and the name as a whole word.
bool calls_for(const Remedy& remedy, std::string_view messages) {
  const auto is_in_name = [](char c) { return notation::is_letter(c) || notation::is_digit(c); };
  while (!messages.empty()) {
    const std::string line = fmt::format(" {} ", notation::take_line(messages));
    const std::size_t at = line.rfind(remedy.name);
    if (mentions(line, remedy.complaint) && at != std::string::npos && !is_in_name(line[at - 1]) &&
        !is_in_name(line[at + remedy.name.size()])) {
      return true;
    }
  }
  return false;
}

class Builder {
 public:
  Builder(const Language& language, const check::Problem& problem, std::uint64_t memory_limit,
          const Workspace& workspace, const Control& control)
      : language_(language),
        problem_(problem),
        memory_limit_(memory_limit),
        workspace_(workspace),
        control_(control) {}

  /// Compiles `code`, and again for as long as the compiler's complaints have remedies.
  [[nodiscard]] Build build(std::string_view code, const std::string& compiler) const {
    const std::string fitted = fitted_to_driver(code, language_);
    std::set<std::string_view> sections{problem_.name, "TreeNode"};
    std::set<std::string_view> remedied;
    std::string imports;
    for (;;) {
      workspace_.write(language_.driver, driver_text(language_, sections));
      workspace_.write(language_.solution_file, fmt::format("{}{}{}\n{}", language_.head, imports,
                                                            fitted, filled_in(language_.tail)));
      Build build = compile(compiler);
      const auto is_new = [&](const Remedy& remedy) {
        return calls_for(remedy, build.messages) && remedied.insert(remedy.name).second;
      };
      const std::size_t remedied_before = remedied.size();
      for (const Remedy& remedy : language_.remedies) {
        if (is_new(remedy) && sections.erase(remedy.name) == 0) sections.insert(remedy.name);
      }
      for (const std::string_view path : language_.imports_on_demand) {
        // An undefined `time` with no dot after it is a slip, and no package.
        const std::string_view name = path.substr(path.rfind('/') + 1);
        if (mentions(code, fmt::format("{}.", name)) && is_new({"undefined:", name})) {
          imports += fmt::format("import \"{}\"; ", path);
        }
      }
      if (remedied.size() == remedied_before) return build;
    }
  }

 private:
  /// Deep recursion has room, and endless recursion is a crash before it is a memory limit.
  [[nodiscard]] std::uint64_t stack_bytes() const {
    return std::min(kLargestStackBytes, memory_limit_ / 2);
  }

  [[nodiscard]] std::string filled_in(std::string_view pattern) const {
    // A runtime's frames are slow to unwind, so it gets a part of the stack. Its heap is always
    // large enough to start with, since the judge measures the memory itself.
    const std::uint64_t runtime_stack = std::max<std::uint64_t>(stack_bytes() / 4, 256 << 10);
    const std::uint64_t heap_mb = std::clamp<std::uint64_t>(memory_limit_ >> 20, 64, 1 << 16);
    const std::string folder = workspace_.path();
    const std::string solution = workspace_.path() / language_.solution_file;
    const std::string driver = workspace_.path() / language_.driver;
    return fmt::format(fmt::runtime(pattern), fmt::arg("folder", folder),
                       fmt::arg("solution", solution), fmt::arg("driver", driver),
                       fmt::arg("problem", problem_.name), fmt::arg("method", problem_.method),
                       fmt::arg("stack_bytes", runtime_stack),
                       fmt::arg("stack_kb", runtime_stack >> 10), fmt::arg("heap_mb", heap_mb));
  }

  [[nodiscard]] Launch launch_of(const Step& step, const std::string& tool) const {
    Launch launch{.words = tool_command(step, tool)};
    for (const std::string_view word : std::span(step.words).subspan(1)) {
      launch.words.push_back(filled_in(word));
    }
    for (const auto& [name, value] : step.environment) launch.environment.emplace_back(name, value);
    if (step.variable != nullptr) {
      launch.if_missing = fmt::format("install {} (on Debian, the package {}), or name it in ${}",
                                      language_.title, language_.package, step.variable);
    }
    return launch;
  }

  [[nodiscard]] Build compile(const std::string& tool) const {
    Launch compiler = launch_of(language_.build, tool);
    compiler.is_driver = language_.is_interpreted;
    compiler.environment.emplace_back("TMPDIR", workspace_.path());
    // Go refuses to work without a place for its cache.
    if (setting("HOME").empty()) compiler.environment.emplace_back("HOME", workspace_.path());

    // A version manager's `python3` is a script that takes longer to start than Python does, so
    // an interpreter names its own path.
    std::string runtime = filled_in(language_.run.words.front());
    const auto on_line = [&](std::string_view line) {
      if (language_.is_interpreted) runtime = line;
      return kCompilerLimits.seconds;
    };
    const auto on_tick = [this] {
      control_.throw_if_cancelled();
      control_.report({"compiling"});
    };
    const Outcome outcome = run_program(compiler, "", kCompilerLimits, {on_line, on_tick});
    if (!outcome.succeeded()) return {std::nullopt, compile_error(compiler, outcome)};

    Launch program = launch_of(language_.run, runtime);
    program.is_driver = true;
    program.stack_bytes = stack_bytes();
    return {program};
  }

  /// Throws: IoError if the tool itself is at fault.
  [[nodiscard]] std::string compile_error(const Launch& tool, const Outcome& outcome) const {
    if (outcome.end == Outcome::End::out_of_time || outcome.end == Outcome::End::out_of_memory) {
      return fmt::format("compiling took more than {} s or {} GB", kCompilerLimits.seconds,
                         kCompilerLimits.bytes >> 30);
    }
    const std::string& messages = outcome.first_messages;
    const auto names_line_of = [&](std::string_view file) {
      return mentions(messages, fmt::format("{}:", file));
    };
    const bool blames_code = language_.is_interpreted ? outcome.code == kInterpretedCompileError
                                                      : names_line_of(language_.solution_file) ||
                                                            names_line_of(language_.driver) ||
                                                            names_line_of("<judge>") ||
                                                            mentions(messages, "undefined") ||
                                                            mentions(messages, "relocation");
    if (blames_code && !mentions(messages, "No space left")) return messages;
    throw IoError(fmt::format("{} failed, through no fault of the solution{}{}",
                              notation::quote(tool.words[0]), messages.empty() ? "" : ":\n",
                              notation::trim(messages)));
  }

  const Language& language_;
  const check::Problem& problem_;
  std::uint64_t memory_limit_;
  const Workspace& workspace_;
  const Control& control_;
};

}  // namespace

Build build_solution(const Source& source, const check::Problem& problem,
                     std::uint64_t memory_limit, const Workspace& workspace,
                     const Control& control) {
  const Builder builder(source.language, problem, memory_limit, workspace, control);
  const std::string usual(source.language.build.words.front());
  Build build = builder.build(source.code, usual);
  if (build.program) return build;

  // Perhaps a chat or a word processor has curled its quotes.
  const std::string straightened = notation::plain_form(source.code);
  if (straightened != source.code) build = builder.build(straightened, usual);
  const std::optional<std::string> newer = newer_compiler(source.language);
  if (build.program || !newer) return build;

  Build again = builder.build(straightened, *newer);
  const bool usual_is_too_old = !advice_for(source, build.messages).empty();
  return again.program || usual_is_too_old ? std::move(again) : std::move(build);
}

std::string as_the_user_knows_it(std::string messages, const Source& source,
                                 const Workspace& workspace) {
  // The mark under a slip on the first line moves left with that line.
  notation::replace_each(messages, source.language.head, "");
  if (const std::size_t width = source.language.head.size(); width > 0) {
    notation::replace_each(messages, fmt::format("\n{:{}}", "", width), "\n");
  }
  // Go names the workspace from the current folder where that is shorter.
  std::error_code ignored;
  const std::filesystem::path nearby = std::filesystem::proximate(workspace.path(), ignored);
  for (const std::filesystem::path& folder : {workspace.path(), nearby}) {
    if (folder.empty()) continue;
    notation::replace_each(messages, (folder / source.language.solution_file).string(),
                           source.path);
    notation::replace_each(messages, (folder / source.language.driver).string(), "<judge>");
  }
  return messages;
}

}  // namespace quintet::cli::judge
