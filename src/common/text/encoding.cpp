#include "common/text/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8/checked.h>

#include <algorithm>
#include <optional>

#include "common/core/utf8.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

using namespace std::string_view_literals;

constexpr int kMostCutBytes = 3;  // No encoding here has more than four bytes in a character.

bool is_ascii(std::string_view bytes) {
  unsigned char all = 0;
  for (const char byte : bytes) all |= static_cast<unsigned char>(byte);
  return all < 0x80;
}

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

}  // namespace

bool is_wide_text(std::string_view head) { return wide_encoding(head) != nullptr; }

std::string_view without_byte_order_mark(std::string_view head) {
  return head.substr(utf8::starts_with_bom(head.begin(), head.end()) ? sizeof(utf8::bom) : 0);
}

std::string Decoder::decode(std::string bytes, std::uint64_t offset, bool last) {
  if (offset == 0) wide_encoding_ = wide_encoding(bytes);
  offset -= cut_.size();
  bytes.insert(0, std::exchange(cut_, ""));
  if (wide_encoding_ != nullptr) bytes = convert(std::move(bytes), offset, last);
  if (offset == 0) bytes.erase(0, bytes.size() - without_byte_order_mark(bytes).size());
  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
    throw InputError(
        fmt::format("byte {} is zero: the input is damaged, or is not text", offset + zero));
  }
  if (is_ascii(bytes)) return bytes;
  const auto invalid = utf8::find_invalid(bytes.begin(), bytes.end());
  if (bytes.end() - invalid > (last ? 0 : kMostCutBytes))
    return convert(std::move(bytes), offset, true);
  cut_.append(invalid, bytes.end());
  bytes.erase(invalid, bytes.end());
  return bytes;
}

std::string Decoder::convert(std::string bytes, std::uint64_t offset, bool last) {
  const char* encoding = wide_encoding_ != nullptr ? wide_encoding_ : "WINDOWS-1252";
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
  if (in_left > (last ? 0 : kMostCutBytes)) {
    throw InputError(fmt::format("byte {} is not valid {}: the input is damaged, or is not text",
                                 offset + bytes.size() - in_left,
                                 wide_encoding_ != nullptr ? encoding : "UTF-8"));
  }
  cut_.assign(in, in_left);
  text.resize(text.size() - out_left);
  return text;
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
  return is_ascii(bytes) || utf8::is_valid(bytes.begin(), bytes.end());
}

std::size_t character_count(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) take_character(text);
  return count;
}

char32_t take_character(std::string_view& text) {
  auto next = text.begin();
  char32_t character = static_cast<unsigned char>(*next);
  try {
    if (character >= 0x80) character = utf8::next(next, text.end());
  } catch (const utf8::exception&) {
    character = U'\uFFFD';
  }
  text.remove_prefix(next == text.begin() ? 1 : next - text.begin());
  return character;
}

std::string_view first_character(std::string_view text) {
  std::string_view rest = text;
  take_character(rest);
  return text.substr(0, text.size() - rest.size());
}

std::string printable(std::string_view bytes, std::string_view kept, std::size_t longest) {
  // Most text is plain ASCII, which needs no decoding.
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
  const std::string_view start = bytes.substr(0, longest);
  std::string shown(start.begin(), std::ranges::find_if_not(start, is_plain));
  bytes.remove_prefix(shown.size());
  while (!bytes.empty() && shown.size() < longest) {
    const std::string_view character = first_character(bytes);
    const char32_t c = take_character(bytes);
    const bool is_unsafe = c < ' ' || (c >= 0x7F && (c < 0xA0 || character.size() == 1));
    if (!is_unsafe || kept.find(character) != std::string_view::npos) {
      shown += character;
      continue;
    }
    for (const unsigned char byte : character) {
      shown += byte == '\n' ? "\\n" : fmt::format("\\x{:02X}", byte);
    }
  }
  return bytes.empty() ? shown : shown + "…";
}

std::string quote(std::string_view bytes) { return fmt::format("'{}'", printable(bytes, "", 100)); }

}  // namespace quintet::notation
