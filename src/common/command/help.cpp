#include "common/command/help.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/text/text.hpp"

namespace quintet::cli {
namespace {

constexpr std::size_t kHelpWidth = 88;

std::string help_paragraph(std::string_view text, std::size_t indent = 0) {
  if (text.starts_with(' ')) return fmt::format("{}\n", text);  // Its author has laid it out.
  return notation::wrapped(text, kHelpWidth, indent);
}

std::string help_row(std::string_view term, std::string_view meaning, std::size_t column) {
  const std::string gap = term.size() + 4 > column ? '\n' + std::string(column, ' ')
                                                   : std::string(column - term.size() - 2, ' ');
  return fmt::format("  {}{}{}", term, gap, help_paragraph(meaning, column));
}

std::string example_lines(const Example& example) {
  std::string lines = fmt::format("  $ {}\n", example.command);
  for (std::string_view rest = example.result; !rest.empty();) {
    lines += fmt::format("  {}\n", notation::take_line(rest));
  }
  return lines;
}

}  // namespace

std::string overview_help(const std::vector<Command>& commands) {
  std::string help = fmt::format(
      "Quintet: {}.\n\nUsage: quintet COMMAND [OPERANDS] [OPTIONS]\n\nCommands:\n", kTagline);
  for (const Command& command : commands) help += help_row(command.name, command.summary, 10);
  help += "\nExamples:\n";
  for (const Command& command : commands) {
    if (command.solver) help += example_lines(command.examples.front());
  }
  return help + '\n' +
         help_paragraph(
             "An operand is an instance, a path, or - for standard input. 'quintet COMMAND "
             "--help' has each command's options; 'quintet --version' gives the version.") +
         '\n' + help_paragraph(fmt::format("Exit codes: {}", kExitCodesHelp));
}

std::string command_help(const Command& command) {
  std::string help = fmt::format("{}.\n\n", command.summary);
  std::string_view heading = "Usage:";
  for (const std::string_view usage : command.usage) {
    help += fmt::format("{:<6} quintet {} {}\n", std::exchange(heading, ""), command.name, usage);
  }
  help += '\n';
  for (std::string_view rest = command.description; !rest.empty();) {
    help += help_paragraph(notation::take_line(rest));
  }
  help += "\nOptions:\n";
  for (const Option& option : command.all_options()) {
    help +=
        help_row(fmt::format("{} {}", option.name, option.value_label()), option.full_help(), 26);
  }
  help += "\nExamples:\n";
  for (const Example& example : command.examples) help += example_lines(example);
  return help;
}

}  // namespace quintet::cli
