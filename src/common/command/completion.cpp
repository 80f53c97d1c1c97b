#include <fmt/format.h>

#include "common/command/help.hpp"
#include "common/text/text.hpp"

namespace quintet::cli {
namespace {

std::string spaced(const std::vector<std::string_view>& words) {
  return notation::joined(words, " ");
}

/// `text` for use between single quotes, with the marks that zsh's `_arguments` reads made plain.
std::string zsh_plain(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    if (c == '[' || c == ']' || c == ':' || c == '\\' || c == '$' || c == '`') plain += '\\';
    plain += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return plain;
}

std::string zsh_option(const Option& option) {
  std::string spec = fmt::format("{}{}[{}]", option.repeats ? "*" : "", option.name,
                                 zsh_plain(option.full_help()));
  if (option.is_flag()) return spec;
  const std::string action = !option.choices.empty() ? fmt::format("({})", spaced(option.choices))
                             : option.value.starts_with("FILE") ? "_files"
                                                                : " ";
  return fmt::format("{}:{}:{}", spec, zsh_plain(option.value_label()), action);
}

}  // namespace

std::string bash_completion(const std::vector<Command>& commands) {
  std::vector<std::string_view> names;
  std::string value_cases;
  std::string option_cases;
  for (const Command& command : commands) {
    names.push_back(command.name);
    if (!command.keywords.empty()) {
      value_cases +=
          fmt::format("    '{0} {0}') words='{1}' ;;\n", command.name, spaced(command.keywords));
    }
    std::vector<std::string_view> options;
    for (const Option& option : command.all_options()) {
      options.push_back(option.name);
      if (option.choices.empty()) continue;
      value_cases += fmt::format("    '{} {}') words='{}' ;;\n", command.name, option.name,
                                 spaced(option.choices));
    }
    option_cases += fmt::format("    {}) words='{}' ;;\n", command.name, spaced(options));
  }
  return fmt::format(R"(_quintet() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}  esac
  [[ $word == -* ]] && case ${{COMP_WORDS[1]}} in
{}  esac
  ((COMP_CWORD == 1)) && words='{} --help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _quintet quintet
)",
                     value_cases, option_cases, spaced(names));
}

std::string zsh_completion(const std::vector<Command>& commands) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += fmt::format("    '{}:{}'\n", command.name, zsh_plain(command.summary));
    cases += fmt::format("  {}) _arguments \\\n", command.name);
    for (const Option& option : command.all_options())
      cases += fmt::format("    '{}' \\\n", zsh_option(option));
    if (!command.keywords.empty()) {
      cases += fmt::format("    '1:operand:({})' \\\n", spaced(command.keywords));
    }
    cases += "    '*:file:_files' ;;\n";
  }
  return fmt::format(R"(#compdef quintet

if ((CURRENT == 2)); then
  local -a summaries=(
{}  )
  _describe command summaries
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     summaries, cases);
}

}  // namespace quintet::cli
