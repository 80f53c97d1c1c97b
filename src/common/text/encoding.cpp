#include "common/text/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "common/core/utf8.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

using namespace std::string_view_literals;

bool is_ascii(std::string_view bytes) {
  unsigned char all = 0;
  for (const char byte : bytes) all |= static_cast<unsigned char>(byte);
  return all < 0x80;
}

bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

const char* wide_encoding(std::string_view head) {
  if (head.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (head.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (head.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (head.starts_with("\xFE\xFF")) return "UTF-16BE";
  // With no mark, ASCII in UTF-16 still shows as a zero in every other byte.
  if (head.size() < 4) return nullptr;
  if (head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0) return "UTF-16LE";
  if (head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0) return "UTF-16BE";
  return nullptr;
}

std::string convert_to_utf8(std::string& bytes, const char* encoding) {
  std::string text(3 * bytes.size(), '\0');
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(fmt::format("this system cannot read {} text; save it as UTF-8", encoding));
  }
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) {
    throw InputError(fmt::format("byte {} is not valid {}: the input is damaged, or is not text",
                                 bytes.size() - in_left,
                                 wide_encoding(bytes) ? encoding : "UTF-8"));
  }
  text.resize(text.size() - out_left);
  return text;
}

std::optional<std::string_view> ascii_twin(char32_t c) {
  if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000) {
    return " ";
  }
  if ((c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) || c == 0x2060 || c == 0xFEFF ||
      c == 0xAD) {
    return "";
  }
  if (c == 0x85 || c == 0x2028 || c == 0x2029) return "\n";
  if ((c >= 0x2010 && c <= 0x2014) || c == 0x2212 || c == 0xFE63) return "-";
  if (c >= 0x2018 && c <= 0x201B) return "'";
  if ((c >= 0x201C && c <= 0x201F) || c == 0xAB || c == 0xBB) return "\"";
  if (c == 0x2026) return "...";
  return std::nullopt;
}

/// The length of the well-formed character that `bytes` begin with, or 0.
std::size_t valid_character_size(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return 1;
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || bytes.size() < size) return 0;
  if (!std::ranges::all_of(bytes.substr(1, size - 1), is_continuation)) return 0;
  const char32_t c = take_character(bytes);
  const bool overlong = (size == 3 && c < 0x800) || (size == 4 && c < 0x10000);
  return overlong || c > 0x10FFFF || (c >= 0xD800 && c <= 0xDFFF) ? 0 : size;
}

}  // namespace

bool is_wide_text(std::string_view head) { return wide_encoding(head) != nullptr; }

std::string decode(std::string bytes) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  if (const char* encoding = wide_encoding(bytes)) bytes = convert_to_utf8(bytes, encoding);
  if (bytes.starts_with(kMark)) bytes.erase(0, kMark.size());
  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
    throw InputError(fmt::format("byte {} is zero: the input is damaged, or is not text", zero));
  }
  if (!is_utf8(bytes)) bytes = convert_to_utf8(bytes, "WINDOWS-1252");
  return bytes;
}

std::string plain_form(std::string text) {
  if (text.ends_with('\x1A')) text.pop_back();  // The end mark of DOS programs.
  if (is_ascii(text) && text.find('\r') == std::string::npos) return text;
  std::string plain;
  plain.reserve(text.size());
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t c = take_character(rest);
    if (c == '\r') {
      if (!rest.starts_with('\n')) plain += '\n';
    } else if (c < 0x80) {
      plain += static_cast<char>(c);
    } else if (c >= 0xFF01 && c <= 0xFF5E) {  // Full-width forms of ASCII.
      plain += static_cast<char>(c - 0xFF01 + '!');
    } else if (const auto twin = ascii_twin(c)) {
      plain += *twin;
    } else {
      append_character(plain, c);
    }
  }
  return plain;
}

bool is_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return true;
  while (!bytes.empty()) {
    const std::size_t size = valid_character_size(bytes);
    if (size == 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

std::size_t character_count(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t size = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  char32_t character = size == 1 ? lead : lead & (0x7F >> size);
  for (const char byte : text.substr(1, size - 1)) character = character << 6 | (byte & 0x3F);
  text.remove_prefix(std::min(size, text.size()));
  return character;
}

std::string quote(std::string_view bytes) {
  constexpr std::size_t kLongest = 100;
  std::string shown;
  while (!bytes.empty() && shown.size() < kLongest) {
    const auto byte = static_cast<unsigned char>(bytes[0]);
    const std::size_t size = byte < ' ' || byte == 0x7F ? 0 : valid_character_size(bytes);
    if (size > 0) {
      shown += bytes.substr(0, size);
    } else {
      shown += byte == '\n' ? "\\n" : fmt::format("\\x{:02X}", byte);
    }
    bytes.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return fmt::format("'{}{}'", shown, bytes.empty() ? "" : "…");
}

}  // namespace quintet::notation
