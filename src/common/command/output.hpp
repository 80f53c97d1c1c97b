#pragma once

#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace quintet::cli {

/// Thrown when the reader of standard output has gone. The program then ends quietly.
class ClosedPipe : public std::exception {};

/// Buffered standard output. Its owner must flush it.
class Output {
 public:
  /// Large pieces go out without a copy. Throws: ClosedPipe, IoError.
  void write(std::string_view bytes);
  void flush();

  /// The time spent waiting for the system to take bytes.
  [[nodiscard]] double seconds_writing() const { return seconds_writing_; }

 private:
  void send(std::string_view bytes);

  std::string buffer_;
  double seconds_writing_ = 0;
};

/// Text to print: held as it is, or written on demand where it is too long to hold.
class Printable {
 public:
  Printable() = default;
  Printable(std::string text) : text_(std::move(text)) {}
  Printable(const char* text) : text_(text) {}

  static Printable streamed(std::function<void(Output&)> writer) {
    Printable printable;
    printable.writer_ = std::move(writer);
    return printable;
  }

  [[nodiscard]] bool is_streamed() const { return static_cast<bool>(writer_); }
  [[nodiscard]] bool empty() const { return text_.empty() && !writer_; }
  /// Requires: not streamed.
  [[nodiscard]] const std::string& text() const { return text_; }

  void write_to(Output& output) const { writer_ ? writer_(output) : output.write(text_); }

 private:
  std::string text_;
  std::function<void(Output&)> writer_;
};

/// Writes `text` to standard output at once.
void print_now(std::string_view text);

}  // namespace quintet::cli
