#include "lane/command/mapped_bytes.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "common/command/command.hpp"
#include "common/core/descriptor.hpp"

namespace quintet::cli {
namespace {

void end_after_failed_mapped_read(int /*signal*/) {
  std::ignore = write_all(
      STDERR_FILENO, "error: START or END was cut short while it was read, or its disk failed\n");
  std::_Exit(static_cast<int>(Exit::bad_input));
}

}  // namespace

MappedBytes::MappedBytes(const InputFile& file, std::uint64_t offset, std::size_t count) {
  const std::uint64_t size = file.size().value_or(0);
  if (offset >= size) return;
  const std::uint64_t first = file.origin() + offset;
  const std::size_t lead = first % sysconf(_SC_PAGESIZE);
  const std::size_t length = lead + std::min<std::uint64_t>(count, size - offset);
  const void* start = mmap(nullptr, length, PROT_READ, MAP_SHARED | MAP_POPULATE, file.descriptor(),
                           static_cast<off_t>(first - lead));
  has_failed_ = start == MAP_FAILED;
  if (has_failed_) return;
  pages_ = {static_cast<const char*>(start), length};
  bytes_ = pages_.substr(lead);
}

MappedBytes::~MappedBytes() {
  if (!pages_.empty()) munmap(const_cast<char*>(pages_.data()), pages_.size());
}

MappingGuard::MappingGuard() {
  struct sigaction action{};
  action.sa_handler = end_after_failed_mapped_read;
  sigaction(SIGBUS, &action, &previous_);
}

MappingGuard::~MappingGuard() { sigaction(SIGBUS, &previous_, nullptr); }

}  // namespace quintet::cli
