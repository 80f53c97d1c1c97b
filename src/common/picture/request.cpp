#include "common/picture/request.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "common/text/encoding.hpp"
#include "common/text/text.hpp"
#include "quintet/error.hpp"

namespace quintet::picture {

Format format_of(std::string_view path, bool is_map) {
  const std::string extension = std::filesystem::path(path).extension();
  if (notation::equal_ignoring_case(extension, ".svg")) return Format::svg;
  if (notation::equal_ignoring_case(extension, ".html")) return Format::html;
  if (is_map && notation::equal_ignoring_case(extension, ".png")) return Format::png;
  throw InputError(fmt::format("takes a name that ends in .svg{} or .html, not {}",
                               is_map ? ", .png" : "", notation::quote(path)));
}

Heading Heading::under(std::string_view user_title) const {
  if (user_title.empty()) return *this;
  return {std::string(user_title), subtitle.empty() ? title : title + ". " + subtitle};
}

}  // namespace quintet::picture
