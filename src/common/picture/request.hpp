#pragma once

#include <string>
#include <string_view>

namespace quintet::picture {

enum class Format { none, svg, png, html };

/// The picture that a user asked for.
struct Request {
  Format format = Format::none;
  std::string title{};  ///< It heads the picture, unless it is empty.

  [[nodiscard]] bool is_page() const { return format == Format::html; }
};

/// The format that the end of `path` names. Only a map can be a PNG.
/// Throws: InputError, whose message follows the name of the option.
Format format_of(std::string_view path, bool is_map);

/// What stands above a picture.
struct Heading {
  std::string title;
  std::string subtitle{};

  /// This heading beneath the user's title, if there is one.
  [[nodiscard]] Heading under(std::string_view user_title) const;
};

}  // namespace quintet::picture
