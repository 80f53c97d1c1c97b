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

ThreadTime time_of(pid_t process, pid_t thread) {
  const std::string counts = process_file(process, fmt::format("task/{}/schedstat", thread));
  return {static_cast<double>(number_after(counts, "")) / 1e9,
          static_cast<double>(number_after(counts, " ")) / 1e9};
}

}  // namespace

std::vector<int> numbered_entries(const char* folder) {
  std::vector<int> numbers;
  if (DIR* const entries = opendir(folder)) {
    while (const dirent* const entry = readdir(entries)) {
      const auto number = static_cast<int>(std::strtol(entry->d_name, nullptr, 10));
      if (number > 0) numbers.push_back(number);
    }
    closedir(entries);
  }
  std::ranges::sort(numbers);
  return numbers;
}

std::vector<pid_t> Descendants::list() {
  const auto before = std::exchange(parents_, {});
  const std::vector<pid_t> processes = numbered_entries("/proc");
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
  Usage usage;
  const auto add = [&](pid_t thread, ThreadTime total) {
    ThreadTime& before = totals_[thread];
    if (total.running < before.running) return;  // The thread has just gone.
    usage.times[thread] = {total.running - before.running, total.queued - before.queued};
    before = total;
  };
  add(gettid(), {.queued = time_of(getpid(), gettid()).queued});

  std::uint64_t total_kilobytes = 0;
  std::uint64_t peak_kilobytes = 0;
  for (const pid_t process : list()) {
    const std::string status = process_file(process, "status");
    total_kilobytes += number_after(status, "\nRssAnon:") + number_after(status, "\nVmSwap:");
    peak_kilobytes = std::max(peak_kilobytes, number_after(status, "\nVmHWM:"));
    for (const pid_t thread : numbered_entries(fmt::format("/proc/{}/task", process).c_str())) {
      add(thread, time_of(process, thread));
    }
  }
  usage.bytes = std::max(total_kilobytes, peak_kilobytes) * 1024;
  return usage;
}

}  // namespace quintet::cli::judge
