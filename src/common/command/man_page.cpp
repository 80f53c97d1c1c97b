#include <fmt/format.h>

#include <map>

#include "common/command/help.hpp"
#include "common/text/encoding.hpp"
#include "common/text/text.hpp"

namespace quintet::cli {
namespace {

/// One line of text that roff prints as it stands.
std::string roff_line(std::string_view text) {
  static const std::map<char32_t, std::string_view> kEscapes{
      {'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'^', "\\(ha"}, {'~', "\\(ti"}};
  std::string line = "\\&";
  while (!text.empty()) {
    const char32_t c = notation::take_character(text);
    if (kEscapes.contains(c)) {
      line += kEscapes.at(c);
    } else {
      line += c < 0x80 ? std::string(1, static_cast<char>(c))
                       : fmt::format("\\[u{:04X}]", std::uint32_t{c});
    }
  }
  return line + '\n';
}

std::string roff_term(std::string_view term, std::string_view meaning) {
  return ".TP\n.B\n" + roff_line(notation::trim(term)) + roff_line(meaning);
}

std::string roff_options(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    text += roff_term(fmt::format("{} {}", option.name, option.value_label()), option.full_help());
  }
  return text;
}

std::string roff_command(const Command& command) {
  std::string text = fmt::format(".SS {}\n", command.name);
  for (const std::string_view usage : command.usage) {
    text += ".B\n" + roff_line(fmt::format("quintet {} {}", command.name, usage)) + ".br\n";
  }
  text += ".PP\n" + roff_line(fmt::format("{}.", command.summary));
  for (std::string_view rest = command.description; !rest.empty();) {
    const std::string_view line = notation::take_line(rest);
    if (!line.empty()) text += (line.starts_with(' ') ? ".br\n" : ".PP\n") + roff_line(line);
  }
  text += roff_options(command.options) + ".PP\n.EX\n";
  for (const Example& example : command.examples) {
    text += roff_line(fmt::format("$ {}", example.command));
    for (std::string_view rest = example.result; !rest.empty();) {
      text += roff_line(notation::take_line(rest));
    }
  }
  return text + ".EE\n";
}

}  // namespace

std::string man_page(const std::vector<Command>& commands, std::string_view version) {
  std::string page = fmt::format(
      ".TH QUINTET 1 \"\" \"Quintet {}\"\n.SH NAME\nquintet \\- {}\n.SH SYNOPSIS\n"
      ".B quintet\nCOMMAND [OPERANDS] [OPTIONS]\n.SH DESCRIPTION\n"
      "An operand is an instance, a path, or \\- for standard input.\n"
      "The answer goes to standard output; messages and progress go to standard error.\n"
      ".SH COMMANDS\n",
      version, kTagline);
  for (const Command& command : commands) page += roff_command(command);
  page += ".SH OPTIONS OF EVERY SOLVER\n" + roff_options(Command{}.all_options());
  page += ".SH ENVIRONMENT\n";
  page += roff_term("QUINTET_CACHE_DIR",
                    "Where slide keeps its tables. The default is $XDG_CACHE_HOME/quintet, or else "
                    "~/.cache/quintet.");
  page += roff_term("QUINTET_KERNEL", "Forces the portable, neon, sse4, avx2 or avx512 kernels.");
  return page + ".SH EXIT STATUS\n" + roff_line(kExitCodesHelp);
}

}  // namespace quintet::cli
