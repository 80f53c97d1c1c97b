#include "common/picture/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/core/utf8.hpp"
#include "common/picture/svg.hpp"
#include "common/text/encoding.hpp"
#include "common/text/text.hpp"

namespace quintet::picture {

std::string Page::finish() const {
  // The modules become one, so their imports go.
  std::string script;
  for (const std::string_view name : scripts) {
    for (std::string_view rest = web_file(name); !rest.empty();) {
      const std::string_view line = notation::take_line(rest);
      if (!line.starts_with("import ")) script.append(line) += '\n';
    }
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<main>
<header><h1>{0}</h1><p>{2}</p></header>
<noscript>This page needs JavaScript.</noscript>
{3}</main>
<script type="application/json" id="scene">{4}</script>
<script type="module">
{5}</script>
</body>
</html>
)",
                     escaped(heading.title), web_file("page.css"), escaped(heading.subtitle), body,
                     data, script);
}

std::string json::text(std::string_view content) {
  std::string quoted = "\"";
  while (!content.empty()) {
    const char32_t c = notation::take_character(content);
    if (c < ' ' || c == '"' || c == '\\' || c == '<') {
      quoted += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
    } else {
      append_character(quoted, c);
    }
  }
  return quoted + '"';
}

std::string json::value(double number) {
  return std::isfinite(number) ? fmt::format("{}", number) : "null";
}

std::string json::object(std::initializer_list<std::pair<std::string_view, std::string>> members) {
  std::string all = "{";
  for (const auto& [key, member] : members)
    all.append(all.size() > 1 ? "," : "").append(text(key)).append(":").append(member);
  return all + '}';
}

std::string base64_of(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    unsigned bits = 0;
    for (std::size_t j = 0; j < count; ++j)
      bits |= static_cast<unsigned char>(bytes[i + j]) << (16 - 8 * j);
    for (std::size_t j = 0; j < 4; ++j)
      text += j <= count ? kDigits[bits >> (18 - 6 * j) & 63] : '=';
  }
  return text;
}

}  // namespace quintet::picture
