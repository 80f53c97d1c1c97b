#include "common/command/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "common/command/interrupt.hpp"
#include "common/text/encoding.hpp"
#include "quintet/error.hpp"

namespace quintet::cli {
namespace {

constexpr std::size_t kReadBytes = 1 << 18;

[[noreturn]] void fail_to_read(std::string_view name, int error_number) {
  if (interrupting_signal() != 0) throw Cancelled();
  throw IoError(fmt::format("cannot read {}: {}", notation::quote(name),
                            std::generic_category().message(error_number)));
}

void require_within_text_limit(std::string_view name, std::uint64_t bytes) {
  if (bytes <= kMaxTextBytes) return;
  throw LimitError(fmt::format("{} holds more than {} GiB of text, the limit for one instance",
                               notation::quote(name), kMaxTextBytes >> 30));
}

/// Appends what one read gives, and says whether that was anything.
bool read_onto(InputFile& file, std::string& bytes) {
  const std::size_t held = bytes.size();
  require_within_text_limit(file.name(), held);
  const std::size_t wanted =
      std::clamp<std::size_t>(file.size().value_or(1 << 16), 4096, kReadBytes);
  bytes.resize(held + wanted);
  bytes.resize(held + file.read(std::span(bytes).subspan(held)));
  return bytes.size() > held;
}

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      descriptor_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status{};
  if (!descriptor_ || fstat(descriptor_.get(), &status) != 0) fail_to_read(name_, errno);
  if (S_ISDIR(status.st_mode)) fail_to_read(name_, EISDIR);
  if (S_ISREG(status.st_mode)) {
    origin_ = std::clamp<off_t>(lseek(descriptor_.get(), 0, SEEK_CUR), 0, status.st_size);
    size_ = status.st_size - origin_;
  }
}

std::size_t InputFile::read(std::span<char> buffer) {
  for (;;) {
    if (interrupting_signal() != 0) throw Cancelled();
    // The signal may go to another thread, so a wait on a pipe must wake up by itself.
    pollfd ready{descriptor_.get(), POLLIN, 0};
    if (!size_ && poll(&ready, 1, 200) <= 0) continue;
    const ssize_t count = ::read(descriptor_.get(), buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (errno != EINTR && errno != EAGAIN) fail_to_read(name_, errno);
  }
}

std::size_t InputFile::read_at(std::uint64_t offset, std::span<char> buffer) const {
  const ssize_t count =
      pread(descriptor_.get(), buffer.data(), buffer.size(), static_cast<off_t>(origin_ + offset));
  if (count < 0) fail_to_read(name_, errno);
  return count;
}

std::string InputFile::read_rest() {
  require_within_text_limit(name_, size_.value_or(0));
  std::string bytes;
  if (size_ > kReadBytes) bytes.reserve(*size_ + kReadBytes);
  while (read_onto(*this, bytes)) {
  }
  return bytes;
}

bool InputFile::is_standard_output() const {
  struct stat own{};
  struct stat output{};
  return size_ && fstat(descriptor_.get(), &own) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
         own.st_dev == output.st_dev && own.st_ino == output.st_ino;
}

LineReader::LineReader(const std::string& path) : file_(path) {
  // It would read its own answers, without end.
  if (file_.is_standard_output()) {
    throw InputError(fmt::format("the output goes to the input, {}; send it to another file",
                                 notation::quote(name())));
  }
}

void LineReader::read_more() {
  at_end_ = !read_onto(file_, pending_);
  if (line_number_ == 0 && notation::is_wide_text(pending_)) {
    pending_ = notation::decode(pending_ + file_.read_rest());
    searched_ = 0;
    at_end_ = true;
  }
}

std::vector<LineReader::Line> LineReader::next_lines() {
  std::vector<Line> lines;
  while (lines.empty() && !at_end_) {
    read_more();
    if (at_end_) pending_ += '\n';
    std::size_t start = 0;
    for (std::size_t end = searched_; end < pending_.size(); ++end) {
      end += std::strcspn(pending_.c_str() + end, "\r\n");  // It also stops at a zero byte.
      const char c = pending_[end];
      if (c != '\n' && c != '\r') continue;
      const std::string_view line(pending_.data() + start, end - start);
      if (!(after_return_ && c == '\n' && line.empty())) ++line_number_;
      if (!line.empty()) lines.push_back({std::string(line), line_number_});
      after_return_ = c == '\r';
      start = end + 1;
    }
    pending_.erase(0, start);
    searched_ = pending_.size();
  }
  return lines;
}

}  // namespace quintet::cli
