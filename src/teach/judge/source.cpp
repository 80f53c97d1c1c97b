#include "teach/judge/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/command/input_file.hpp"
#include "common/core/utf8.hpp"
#include "common/text/encoding.hpp"
#include "quintet/error.hpp"
#include "teach/embedded.hpp"

namespace quintet::cli::judge {
namespace {

constexpr std::size_t kLargestSourceBytes = std::size_t{16} << 20;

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

}  // namespace

Source read_source(const std::string& path) {
  InputFile file(path);
  if (file.size() > kLargestSourceBytes) {
    throw LimitError(fmt::format("{} is larger than {} MB, the limit for a solution",
                                 notation::quote(path), kLargestSourceBytes >> 20));
  }
  try {
    return {path, *language_of(path), with_plain_spacing(notation::decode(file.read_rest()))};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", notation::quote(path), error.what()));
  }
}

std::string fitted_to_driver(std::string_view code, const Language& language) {
  std::string fitted;
  while (!code.empty()) {
    std::string line(notation::take_line(code));
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    const auto begins_with = [&](std::string_view words) {
      return line.compare(indent, words.size(), words) == 0;
    };
    if (std::ranges::any_of(language.dropped_statements, begins_with)) {
      const std::size_t end = std::min(line.find(';'), line.find('/'));
      line.erase(indent, end == std::string::npos ? end : end - indent + (line[end] == ';'));
    }
    for (const auto& [given, wanted] : language.rewrites) {
      if (begins_with(given)) line.replace(indent, given.size(), wanted);
    }
    fitted.append(line).append("\n");
  }
  return fitted;
}

std::string driver_text(const Language& language, const std::set<std::string_view>& names) {
  std::string text;
  bool is_kept = true;
  for (std::string_view rest = embedded_file(language.driver); !rest.empty();) {
    const std::string_view line = notation::take_line(rest);
    std::string_view marker = notation::trim(line);
    if (notation::take_prefix(marker, "// #if ")) is_kept = names.contains(marker);
    if (is_kept) text.append(line).append("\n");
    if (marker == "// #endif") is_kept = true;
  }
  return text;
}

std::string_view advice_for(const Source& source, std::string_view messages) {
  const auto shows_any = [](std::string_view text, const Words& signs) {
    return std::ranges::any_of(signs, [&](std::string_view sign) { return mentions(text, sign); });
  };
  for (const Advice& advice : source.language.advice) {
    if (shows_any(messages, advice.in_messages) || shows_any(source.code, advice.in_code)) {
      return advice.note;
    }
  }
  return "";
}

}  // namespace quintet::cli::judge
