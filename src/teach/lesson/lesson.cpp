#include "teach/lesson/lesson.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "teach/embedded.hpp"

namespace quintet::cli {
namespace {

/// The part of `text` from `first` up to the next `end`, or to its own end.
std::string_view stretch(std::string_view text, std::string_view first, std::string_view end) {
  text = text.substr(text.find(first));
  return text.substr(0, text.find(end, first.size()));
}

std::string_view section(std::string_view page, std::string_view heading) {
  return stretch(page, fmt::format("\n## {}", heading), "\n## ");
}

/// Markdown as a terminal shows it best: with underlined headings, and without the tags that fold a
/// hint away on a web page.
std::string for_a_terminal(std::string_view markdown) {
  std::string text;
  while (!markdown.empty()) {
    const std::string_view line = notation::take_line(markdown);
    if (line.starts_with('<') || (line.empty() && text.ends_with("\n\n"))) continue;
    if (line.starts_with('#')) {
      const std::string_view heading = line.substr(line.find(' ') + 1);
      text += fmt::format("{}\n{}\n", heading,
                          std::string(heading.size(), line.starts_with("##") ? '-' : '='));
    } else {
      text.append(line).append("\n");
    }
  }
  return fmt::format("{}\n", notation::trim(text));
}

std::string code_block(std::string_view markdown, std::string_view language) {
  const std::string fence = fmt::format("```{}\n", language);
  return std::string(stretch(markdown, fence, "```").substr(fence.size()));
}

}  // namespace

Lesson::Lesson(std::string_view problem) : page_(embedded_file(fmt::format("{}.md", problem))) {}

std::string_view Lesson::title() const { return stretch(page_, ": ", "\n").substr(2); }

std::string Lesson::statement() const { return for_a_terminal(stretch(page_, "#", "\n## Hint 1")); }

std::string Lesson::hint(int number) const {
  return for_a_terminal(section(page_, fmt::format("Hint {}", number)));
}

std::string Lesson::starter(std::string_view language) const {
  return code_block(section(page_, "Starters"), language);
}

std::string Lesson::solution(std::string_view language) const {
  return code_block(section(page_, "Solutions"), language);
}

}  // namespace quintet::cli
