#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/command/output.hpp"

namespace quintet::cli {

/// A JSON value for output, already in text form. A document tree would round levels to doubles
/// and hold every step of a plan in memory.
class Json {
 public:
  using Members = std::vector<std::pair<std::string, Json>>;

  Json() : text_("null") {}
  Json(std::nullopt_t /*unused*/) : Json() {}
  template <std::same_as<bool> Bool>
  Json(Bool truth) : text_(truth ? "true" : "false") {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool> && !std::same_as<Integer, char>)
  Json(Integer number) : text_(std::to_string(number)) {}
  Json(double number);
  /// A string. Bytes that are not UTF-8 become U+FFFD.
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

  /// Text that is JSON already, such as a level's exact digits or a streamed list.
  static Json raw(Printable text);
  static Json array(std::vector<Json> items);
  static Json object(Members members);

  /// An array of `convert(item)` for each item.
  template <class Range, class Convert = std::identity>
  static Json array_of(const Range& items, Convert convert = {}) {
    std::string text = "[";
    for (const auto& item : items) {
      text.append(text.size() > 1 ? "," : "").append(Json(convert(item)).text_.text());
    }
    return raw(text + "]");
  }

  void write_to(Output& output) const { text_.write_to(output); }

 private:
  static Json concatenate(std::vector<Printable> pieces);

  Printable text_;
};

/// Writes `json` to standard output at once, on a line of its own.
void print_json_line(const Json& json);

/// `text` as it stands between the quotes of a JSON string.
std::string json_escaped(std::string_view text);

}  // namespace quintet::cli
