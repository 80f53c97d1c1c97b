#include "common/command/output.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "common/command/console.hpp"
#include "common/core/descriptor.hpp"
#include "common/core/stopwatch.hpp"
#include "quintet/error.hpp"

namespace quintet::cli {

void Output::write(std::string_view bytes) {
  constexpr std::size_t kBufferBytes = 1 << 16;
  if (buffer_.size() + bytes.size() >= kBufferBytes) flush();
  if (bytes.size() >= kBufferBytes / 2 && buffer_.empty()) return send(bytes);
  buffer_ += bytes;
}

void Output::flush() {
  if (!buffer_.empty()) send(buffer_);
  buffer_.clear();
}

void Output::send(std::string_view bytes) {
  clear_progress();
  const Stopwatch watch;
  if (!write_all(STDOUT_FILENO, bytes)) {
    if (errno == EPIPE) throw ClosedPipe();
    throw IoError("cannot write to standard output: " + std::generic_category().message(errno));
  }
  seconds_writing_ += watch.seconds();
}

void print_now(std::string_view text) {
  Output output;
  output.write(text);
  output.flush();
}

}  // namespace quintet::cli
