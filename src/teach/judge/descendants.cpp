#include "teach/judge/descendants.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "common/core/descriptor.hpp"

namespace quintet::cli::judge {
namespace {

/// Empty once the process has gone.
std::string process_file(pid_t process, std::string_view name) {
  const std::string path = fmt::format("/proc/{}/{}", process, name);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 8192> buffer;
  const ssize_t size = file ? read(file.get(), buffer.data(), buffer.size()) : 0;
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::uint64_t number_after(const std::string& text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::strtoull(&text[at + label.size()], nullptr, 10);
}

std::vector<pid_t> all_processes() {
  std::vector<pid_t> processes;
  if (DIR* const folder = opendir("/proc")) {
    while (const dirent* const entry = readdir(folder)) {
      const auto process = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
      if (process > 0) processes.push_back(process);
    }
    closedir(folder);
  }
  return processes;
}

}  // namespace

std::vector<pid_t> Descendants::list() {
  const auto before = std::exchange(parents_, {});
  const std::vector<pid_t> processes = all_processes();
  for (const pid_t process : processes) {
    const auto known = before.find(process);
    const bool unchanged =
        known != before.end() &&
        (known->second == 0 || std::ranges::binary_search(processes, known->second));
    parents_[process] =
        unchanged ? known->second
                  : static_cast<pid_t>(number_after(process_file(process, "status"), "\nPPid:"));
  }
  std::vector<pid_t> found{root_};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const auto& [process, parent] : parents_) {
      if (parent == found[next] && process != root_) found.push_back(process);
    }
  }
  found.erase(found.begin());
  return found;
}

Usage Descendants::sample() {
  std::uint64_t total_kilobytes = 0;
  std::uint64_t peak_kilobytes = 0;
  std::uint64_t longest_wait = 0;
  for (const pid_t process : list()) {
    const std::string status = process_file(process, "status");
    total_kilobytes += number_after(status, "\nRssAnon:") + number_after(status, "\nVmSwap:");
    peak_kilobytes = std::max(peak_kilobytes, number_after(status, "\nVmHWM:"));

    const std::uint64_t queued = number_after(process_file(process, "schedstat"), " ");
    const std::uint64_t before = std::exchange(nanoseconds_queued_[process], queued);
    if (queued > before) longest_wait = std::max(longest_wait, queued - before);
  }
  return {std::max(total_kilobytes, peak_kilobytes) * 1024,
          static_cast<double>(longest_wait) / 1e9};
}

}  // namespace quintet::cli::judge
