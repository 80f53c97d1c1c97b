#pragma once

#include <utf8/unchecked.h>

#include <iterator>
#include <string>

namespace quintet {

/// Appends `character` to `text` as UTF-8.
inline void append_character(std::string& text, char32_t character) {
  utf8::unchecked::append(character, std::back_inserter(text));
}

}  // namespace quintet
