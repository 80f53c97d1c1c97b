#pragma once

#include <utf8/unchecked.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>

#include "word/engine/blocks.hpp"

namespace quintet::word {

using Sink = std::function<void(std::string_view)>;

/// Gathers a slice's pieces in memory that stays in the cache, and drops those past its end.
class SliceBuffer {
 public:
  SliceBuffer(std::uint64_t symbols, const Sink& sink, const Control& control)
      : wanted_(symbols),
        buffer_(std::min(kBufferBytes, symbols * 4), '\0'),
        sink_(sink),
        control_(control) {}

  /// The symbols still to come.
  [[nodiscard]] std::uint64_t wanted() const { return wanted_; }

  void put(Piece piece) {
    if (piece.symbols > wanted_) piece = first_symbols(piece, static_cast<std::uint32_t>(wanted_));
    wanted_ -= piece.symbols;
    if (piece.bytes > buffer_.size() - used_) {
      flush();
      if (piece.bytes > buffer_.size()) return sink_(piece.view());
    }
    if (piece.bytes == 1) {
      buffer_[used_] = *piece.text;
    } else {
      std::memcpy(buffer_.data() + used_, piece.text, piece.bytes);
    }
    used_ += piece.bytes;
  }

  void flush() {
    control_.throw_if_cancelled();
    if (used_ > 0) sink_({buffer_.data(), used_});
    used_ = 0;
  }

 private:
  static constexpr std::uint64_t kBufferBytes = 64 << 10;

  /// Requires: `piece` has more than `symbols`.
  static Piece first_symbols(Piece piece, std::uint32_t symbols) {
    const char* end = piece.text;
    utf8::unchecked::advance(end, symbols);
    return {piece.text, static_cast<std::uint32_t>(end - piece.text), symbols};
  }

  std::uint64_t wanted_;
  std::string buffer_;
  std::size_t used_ = 0;
  const Sink& sink_;
  const Control& control_;
};

}  // namespace quintet::word
