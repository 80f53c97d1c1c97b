#include "common/command/completion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/text.hpp"

namespace quintet::cli {
namespace {

/// The words that a command's first operand can be, as its usage lines spell them out.
std::vector<std::string_view> first_words(const Command& command) {
  std::vector<std::string_view> words;
  for (const std::string_view usage : command.usage) {
    const Option operand{"", usage.substr(0, usage.find(' ')), ""};
    for (const std::string_view word : operand.choices()) {
      if (word[0] >= 'a' && word[0] <= 'z' && std::ranges::count(words, word) == 0)
        words.push_back(word);
    }
  }
  return words;
}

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
  std::string spec = fmt::format("{}{}[{}]", option.is_further_value ? "*" : "", option.name,
                                 zsh_plain(option.help));
  if (option.value.empty()) return spec;
  const auto choices = option.choices();
  const std::string action = !choices.empty() ? fmt::format("({})", spaced(choices))
                             : option.value.starts_with("FILE") ? "_files"
                                                                : " ";
  return fmt::format("{}:{}:{}", spec, zsh_plain(option.value), action);
}

}  // namespace

std::string bash_completion(const std::vector<Command>& commands) {
  std::vector<std::string_view> names;
  std::string value_cases;
  std::string option_cases;
  for (const Command& command : commands) {
    names.push_back(command.name);
    if (const auto words = first_words(command); !words.empty()) {
      value_cases += fmt::format("    '{0} {0}') words='{1}' ;;\n", command.name, spaced(words));
    }
    std::vector<std::string_view> options;
    for (const Option& option : command.all_options()) {
      options.push_back(option.name);
      if (option.choices().empty()) continue;
      value_cases += fmt::format("    '{} {}') words='{}' ;;\n", command.name, option.name,
                                 spaced(option.choices()));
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
    if (const auto words = first_words(command); !words.empty()) {
      cases += fmt::format("    '1:operand:({})' \\\n", spaced(words));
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
