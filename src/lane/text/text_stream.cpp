#include "lane/text/text_stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/text/encoding.hpp"
#include "common/text/text.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

/// Whether `chunk` is ASCII in which every "\r" has its "\n". The loops are made to be vectorised.
bool is_already_plain(std::string_view chunk) {
  std::uint8_t odd = 0;
  if (chunk.find('\r') == std::string_view::npos) {
    for (const char byte : chunk) odd |= static_cast<std::uint8_t>(byte);
  } else {
    for (std::size_t i = 0; i + 1 < chunk.size(); ++i) {
      const std::uint8_t is_return = chunk[i] == '\r' ? 0xFF : 0;
      const std::uint8_t is_unpaired = chunk[i + 1] != '\n' ? 0xFF : 0;
      odd |= static_cast<std::uint8_t>(chunk[i] | (is_return & is_unpaired));
    }
    odd |= static_cast<std::uint8_t>(chunk.back());
  }
  return odd < 0x80 && !chunk.ends_with('\r') && !chunk.ends_with('\x1A');
}

/// Where the last character begins, if it takes several bytes of UTF-8 and so may be cut.
std::size_t safe_end(std::string_view chunk) {
  for (std::size_t back = 1; back <= 3 && back <= chunk.size(); ++back) {
    if ((chunk[chunk.size() - back] & 0xC0) == 0xC0) return chunk.size() - back;
  }
  return chunk.size();
}

}  // namespace

std::string_view TextStream::ahead(std::size_t wanted) {
  while (text_.size() - used_ < wanted && !ended_) {
    const std::string rest = text_.substr(std::exchange(used_, 0));
    load_chunk();
    text_.insert(0, rest);
  }
  return std::string_view(text_).substr(used_);
}

void TextStream::load_chunk() {
  text_.resize(chunk_);
  text_.resize(source_.read_at(offset_, text_));
  ended_ = text_.size() < chunk_;
  if (offset_ == 0 && is_wide_text(text_)) wide_head_ = text_.substr(0, 4);
  const std::size_t size = text_.size();
  const bool half_a_line_end = std::exchange(after_return_, false);
  if (!wide_head_.empty() || !cut_character_.empty() || !is_already_plain(text_)) convert_chunk();
  if (half_a_line_end && text_.starts_with('\n')) text_.erase(0, 1);
  offset_ += size;
}

void TextStream::convert_chunk() {
  std::size_t borrowed = 0;
  try {
    if (wide_head_.empty()) {
      text_.insert(0, cut_character_);
      cut_character_ = text_.substr(ended_ ? text_.size() : safe_end(text_));
      text_.resize(text_.size() - cut_character_.size());
    } else if (offset_ > 0) {
      text_.insert(0, wide_head_);
      borrowed = decode(wide_head_).size();
    }
    text_ = decode(std::move(text_)).erase(0, borrowed);
  } catch (const InputError&) {
    throw InputError(fmt::format("{}: the bytes from offset {} on are damaged, or are not text",
                                 name(), offset_));
  }
  after_return_ = text_.ends_with('\r');
  text_ = plain_form(std::move(text_));
}

void TextStream::skip(std::size_t count, std::size_t line_ends) {
  const std::string_view passed = std::string_view(text_).substr(used_, count);
  used_ += count;
  line_ += line_ends;
  column_ = line_ends == 0 ? column_ + count : count - passed.rfind('\n');
}

void TextStream::skip(std::size_t count) {
  skip(count, std::ranges::count(std::string_view(text_).substr(used_, count), '\n'));
}

void TextStream::skip_line() {
  for (std::string_view text = ahead(); !text.empty() && text.front() != '\n'; text = ahead()) {
    skip(std::min(text.find('\n'), text.size()), 0);
  }
}

void TextStream::skip_blanks() {
  for (std::string_view text = ahead(2); !text.empty(); text = ahead(2)) {
    if (text.starts_with('#') || text.starts_with("//")) {
      skip_line();
    } else if (is_space(text.front())) {
      skip(std::ranges::find_if_not(text, is_space) - text.begin());
    } else {
      return;
    }
  }
}

void TextStream::fail(std::string_view message) const {
  throw InputError(fmt::format("{}, line {}, column {}: {}", name(), line_, column_, message));
}

}  // namespace quintet::notation
