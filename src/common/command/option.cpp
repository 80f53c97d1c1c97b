#include "common/command/option.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"

namespace quintet::cli {

std::string Option::value_label() const {
  std::vector<std::string_view> words = choices;
  if (!value.empty()) words.push_back(value);
  return notation::joined(words, "|");
}

std::string Option::full_help() const {
  std::string text = help;
  if (!default_value.empty()) text += fmt::format(" (default: {})", default_value);
  if (!aliases.empty()) text += "; also " + notation::joined(aliases, ", ");
  return text;
}

}  // namespace quintet::cli
