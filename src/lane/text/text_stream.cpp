#include "lane/text/text_stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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
  const std::uint64_t start = std::exchange(offset_, offset_ + text_.size());
  const bool half_a_line_end = std::exchange(after_return_, false);
  if (start == 0 || !decoder_.keeps_ascii() || !is_already_plain(text_)) {
    try {
      text_ = decoder_.decode(std::move(text_), start, ended_);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name(), error.what()));
    }
    after_return_ = text_.ends_with('\r');
    text_ = plain_form(std::move(text_));
  }
  if (half_a_line_end && text_.starts_with('\n')) text_.erase(0, 1);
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
