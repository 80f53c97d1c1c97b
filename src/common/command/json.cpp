#include "common/command/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/text/encoding.hpp"

namespace quintet::cli {

std::string json_escaped(std::string_view text) {
  const auto is_safe = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_safe)) return std::string(text);
  const std::string quoted =
      nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  // JSON allows DEL and the C1 controls as they are, but a terminal would obey them.
  std::string escaped;
  for (std::string_view rest(quoted.begin() + 1, quoted.end() - 1); !rest.empty();) {
    const std::string_view bytes = notation::first_character(rest);
    const std::uint32_t c = notation::take_character(rest);
    escaped += c >= 0x7F && c < 0xA0 ? fmt::format("\\u{:04x}", c) : std::string(bytes);
  }
  return escaped;
}

Json::Json(double number) : text_(std::isfinite(number) ? fmt::format("{}", number) : "null") {}

Json::Json(std::string_view text) : text_(fmt::format("\"{}\"", json_escaped(text))) {}

Json Json::raw(Printable text) {
  Json json;
  json.text_ = std::move(text);
  return json;
}

Json Json::array(std::vector<Json> items) {
  std::vector<Printable> pieces{"["};
  for (Json& item : items) {
    if (pieces.size() > 1) pieces.emplace_back(",");
    pieces.push_back(std::move(item.text_));
  }
  pieces.emplace_back("]");
  return concatenate(std::move(pieces));
}

Json Json::object(Members members) {
  std::vector<Printable> pieces{"{"};
  for (auto& [key, value] : members) {
    pieces.emplace_back(fmt::format("{}\"{}\":", pieces.size() > 1 ? "," : "", json_escaped(key)));
    pieces.push_back(std::move(value.text_));
  }
  pieces.emplace_back("}");
  return concatenate(std::move(pieces));
}

Json Json::concatenate(std::vector<Printable> pieces) {
  if (std::ranges::any_of(pieces, &Printable::is_streamed)) {
    return raw(Printable::streamed([pieces = std::move(pieces)](Output& output) {
      for (const Printable& piece : pieces) piece.write_to(output);
    }));
  }
  std::string text;
  for (const Printable& piece : pieces) text += piece.text();
  return raw(std::move(text));
}

void print_json_line(const Json& json) {
  Output output;
  json.write_to(output);
  output.write("\n");
  output.flush();
}

}  // namespace quintet::cli
