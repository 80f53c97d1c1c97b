#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace quintet::notation {

/// Whether a file that begins with `head` is UTF-16, or UTF-32 with a byte-order mark.
bool is_wide_text(std::string_view head);

/// A file's bytes as UTF-8 with no byte-order mark. Reads UTF-8, UTF-16, UTF-32, and what is none
/// of these as Windows-1252.
/// Throws: InputError if the bytes are no text in any of them.
std::string decode(std::string bytes);

/// Undoes what pages, chats and editors do to plain text: every line end becomes "\n", quotes,
/// spaces and minus signs become ASCII, and invisible marks go. Requires: UTF-8.
std::string plain_form(std::string text);

bool is_utf8(std::string_view bytes);

/// The number of characters. Requires: UTF-8.
std::size_t character_count(std::string_view text);

/// Removes the first character from `text` and returns it. Requires: UTF-8, not empty.
char32_t take_character(std::string_view& text);

/// Any bytes in single quotes, fit for a message: shortened, on one line, with no control codes.
std::string quote(std::string_view bytes);

}  // namespace quintet::notation
