#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/picture/request.hpp"

namespace quintet::picture {

/// The text of a script, style or piece of a page in a `picture/web` folder, by its file's name.
/// The build embeds these. Throws: std::out_of_range if there is none of that name.
std::string_view web_file(std::string_view name);

/// One HTML file that needs no other, and may load none.
struct Page {
  Heading heading;
  std::string body;  ///< HTML.
  std::string data;  ///< JSON, which the scripts find in the element `scene`.
  /// The names of JavaScript modules, each after those that it imports.
  std::vector<std::string_view> scripts;

  [[nodiscard]] std::string finish() const;
};

/// Builds the JSON of a page. Each function returns JSON, and lists and objects take it.
namespace json {

/// No text can end the script element that holds it.
std::string text(std::string_view content);
/// It is null unless it is finite.
std::string value(double number);
std::string object(std::initializer_list<std::pair<std::string_view, std::string>> members);

template <class Items, class Convert>
std::string list(const Items& items, const Convert& convert) {
  std::string all = "[";
  for (const auto& item : items) all.append(all.size() > 1 ? "," : "").append(convert(item));
  return all + ']';
}

}  // namespace json

std::string base64_of(std::string_view bytes);

}  // namespace quintet::picture
