#include "teach/judge/proc_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdlib>
#include <tuple>

namespace quintet::cli::judge {

ProcessFile::ProcessFile(pid_t process, std::string_view name) {
  std::array<char, 64> path{};
  fmt::format_to_n(path.data(), path.size() - 1, "/proc/{}/{}", process, name);
  const Descriptor file(open(path.data(), O_RDONLY | O_CLOEXEC));
  if (file) std::ignore = read(file.get(), text_.data(), text_.size() - 1);
}

std::uint64_t ProcessFile::number_after(std::string_view label) const {
  const std::size_t at = std::string_view(text_.data()).find(label);
  return at == std::string_view::npos ? 0 : std::strtoull(&text_[at + label.size()], nullptr, 10);
}

pid_t parent_of(pid_t process) {
  return static_cast<pid_t>(ProcessFile(process, "status").number_after("\nPPid:"));
}

NumberedEntries::NumberedEntries(const char* folder)
    : folder_(open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}

int NumberedEntries::next() {
  while (true) {
    if (position_ >= filled_) {
      position_ = 0;
      filled_ = getdents64(folder_.get(), entries_.data(), entries_.size());
      if (filled_ <= 0) return 0;
    }
    const auto* const entry = reinterpret_cast<const dirent64*>(&entries_[position_]);
    position_ += entry->d_reclen;
    if (const auto number = static_cast<int>(std::strtol(entry->d_name, nullptr, 10)))
      return number;
  }
}

}  // namespace quintet::cli::judge
