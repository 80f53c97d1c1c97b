#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "quintet/lane.hpp"

namespace quintet::lane {

/// Reads one lane a piece at a time, and knows where it is, for messages.
class Reader {
 public:
  Reader(Letters letters, std::string_view name, const Control& control)
      : letters_(std::move(letters)), name_(name), control_(control) {}
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  /// The letters at hand, which are not checked yet. They are empty only at the end.
  std::string_view peek();

  void skip(std::size_t count) {
    piece_.remove_prefix(count);
    position_ += count;
  }

  [[nodiscard]] std::uint64_t position() const { return position_; }

  /// Throws InputError if one of the next `count` bytes at hand is no letter.
  void require_letters(std::size_t count) const;

  /// Checks and skips all that is left.
  void drain();

 private:
  Letters letters_;
  std::string_view name_;
  const Control& control_;
  std::string_view piece_;
  std::uint64_t position_ = 0;
};

/// Reads both lanes to their ends, and returns their length.
/// Throws: InputError if a byte is no letter or the lengths differ.
std::uint64_t finish(Reader& start, Reader& end);

}  // namespace quintet::lane
