#include "common/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/text/encoding.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {

Text::Text(std::string bytes, std::string source, std::size_t first_line) {
  try {
    bytes = plain_form(decode(std::move(bytes)));
  } catch (const InputError& error) {
    if (source.empty()) throw;
    throw InputError(fmt::format("{}: {}", source, error.what()));
  }
  document_ = std::make_shared<Document>(Document{std::move(bytes), std::move(source), first_line});
  view_ = document_->characters;
}

Text Text::part(std::string_view piece) const {
  Text text = *this;
  text.view_ = piece;
  return text;
}

std::string Text::place_of(std::string_view piece) const {
  const std::string_view before(document_->characters.data(), std::to_address(piece.begin()));
  const std::size_t line = document_->first_line + std::ranges::count(before, '\n');
  const std::size_t column = character_count(before.substr(before.rfind('\n') + 1)) + 1;
  const std::string& source = document_->source;
  return fmt::format("{}{}line {}, column {}", source, source.empty() ? "" : ", ", line, column);
}

void Text::fail(std::string_view piece, std::string_view message) const {
  throw InputError(fmt::format("{}: {}", place_of(piece), message));
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

std::string_view unquote(std::string_view text) {
  text = trim(text);
  if (text.size() < 2) return text;
  const char mark = text.front();
  if (mark != '"' && mark != '\'' && mark != '`') return text;
  return text.find(mark, 1) == text.size() - 1 ? trim(text.substr(1, text.size() - 2)) : text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

bool is_comment(std::string_view text) {
  if (!text.starts_with('#')) return false;
  constexpr std::array<std::string_view, 8> kCells = {"#N/A",  "#REF!",  "#DIV/0!", "#VALUE!",
                                                      "#NUM!", "#NAME?", "#NULL!",  "#NV"};
  return std::ranges::none_of(kCells, [&](auto cell) { return text.starts_with(cell); });
}

std::string_view skip_blanks(std::string_view text) {
  while (!text.empty()) {
    if (is_space(text.front())) {
      text.remove_prefix(1);
    } else if (is_comment(text) || text.starts_with("//")) {
      take_line(text);
    } else {
      break;
    }
  }
  return text;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return is_letter(c) ? c | 0x20 : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!equal_ignoring_case(text.substr(0, prefix.size()), prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

void replace_each(std::string& text, std::string_view old, std::string_view replacement) {
  for (std::size_t at = 0; !old.empty() && (at = text.find(old, at)) != std::string::npos;) {
    text.replace(at, old.size(), replacement);
    at += replacement.size();
  }
}

std::string wrapped(std::string_view text, std::size_t width, std::size_t indent,
                    bool (*may_break)(char)) {
  std::string lines;
  for (;;) {
    // The line ends at the last break that fits, or else at the first one.
    std::size_t end = 0;
    for (std::size_t at = 1; at <= text.size() && (end == 0 || at <= width - indent); ++at) {
      if (at == text.size() || may_break(text[at])) end = at;
    }
    lines.append(text.substr(0, end)).append("\n");
    text = trim(text.substr(end));
    if (text.empty()) return lines;
    lines.append(indent, ' ');
  }
}

std::string with_commas(__uint128_t number) {
  std::string digits = fmt::format("{}", number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(__uint128_t count, std::string_view noun, std::string_view plural) {
  const std::string digits = with_commas(count);
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", digits, plural);
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

}  // namespace quintet::notation
