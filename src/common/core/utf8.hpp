#pragma once

#include <string>

namespace quintet {

/// Appends `character` to `text` as UTF-8.
inline void append_character(std::string& text, char32_t character) {
  const int tail = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>((tail == 0 ? 0 : 0xFF80 >> tail) | character >> 6 * tail);
  for (int shift = 6 * (tail - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | (character >> shift & 0x3F));
  }
}

}  // namespace quintet
