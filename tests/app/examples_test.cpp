// Runs the examples of the README, the docs and --help, and checks what they print.

#include <iostream>

#include "support/harness.hpp"

namespace quintet::test {
namespace {

struct ShownExample {
  std::string command;
  std::string output;
};

/// The `$ command` lines among `lines`, each with the output that follows it.
void collect_examples(const std::vector<std::string>& lines, std::vector<ShownExample>& examples) {
  bool continued = false;
  for (const std::string& line : lines) {
    const bool in_command = continued || line.starts_with("$ ");
    if (continued) {
      examples.back().command += '\n' + line;
    } else if (in_command) {
      examples.push_back({line.substr(2), ""});
    } else if (!examples.empty()) {
      examples.back().output += line + '\n';
    }
    continued = in_command && line.ends_with('\\');
  }
}

std::vector<ShownExample> console_examples(const std::filesystem::path& page) {
  std::vector<ShownExample> examples;
  for (const Words& block : fenced_blocks(page, "console")) collect_examples(block, examples);
  return examples;
}

TEST(Examples, DocsPrintWhatTheyShow) {
  std::vector<std::filesystem::path> pages{source_folder() / "README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_folder() / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  std::size_t count = 0;
  for (const auto& page : pages) {
    const ScratchFolder folder;  // Later examples of a page may use the files of earlier ones.
    for (const auto& [command, output] : console_examples(page)) {
      std::cerr << "$ " << command << '\n';  // If one hangs, the log then shows which.
      EXPECT_EQ(terminal_output(folder, command), output) << page << ": " << command;
      ++count;
    }
  }
  EXPECT_GT(count, pages.size());
}

/// The commands that `quintet --help` lists.
Words listed_commands() {
  const Words lines = lines_of(answer({"--help"}));
  Words names;
  for (auto line = std::ranges::find(lines, "Commands:") + 1; !line->empty(); ++line) {
    if ((*line)[2] != ' ') names.push_back(line->substr(2, line->find(' ', 2) - 2));
  }
  EXPECT_THAT(names, ::testing::IsSupersetOf({"swim", "tables", "judge", "manual"}));
  return names;
}

TEST(Examples, EveryHelpShowsOneAndItsOutputIsTrue) {
  for (const std::string& command : listed_commands()) {
    const std::string help = answer({command, "--help"});
    auto lines = lines_of(help.substr(help.find("\nExamples:\n") + 11));
    for (std::string& line : lines) line.erase(0, 2);
    std::vector<ShownExample> examples;
    collect_examples(lines, examples);
    EXPECT_FALSE(examples.empty()) << command;
    const ScratchFolder folder;
    for (const auto& [line, output] : examples) {
      if (!output.empty()) {
        EXPECT_EQ(terminal_output(folder, line), output) << line;
      } else if (line.ends_with(
                     " --explain")) {  // Too long to show, and it begins with the answer.
        EXPECT_THAT(terminal_output(folder, line),
                    StartsWith(terminal_output(folder, line.substr(0, line.rfind(' ')))));
      } else if (line.ends_with("verify -")) {
        EXPECT_THAT(terminal_output(folder, line), StartsWith("ok: "));
      }
    }
  }
}

}  // namespace
}  // namespace quintet::test
