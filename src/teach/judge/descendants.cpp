#include "teach/judge/descendants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "teach/judge/proc_files.hpp"

namespace quintet::cli::judge {
namespace {

ThreadTime time_of(pid_t process, pid_t thread) {
  const ProcessFile counts(process, fmt::format("task/{}/schedstat", thread));
  return {static_cast<double>(counts.number_after("")) / 1e9,
          static_cast<double>(counts.number_after(" ")) / 1e9};
}

std::vector<pid_t> all_processes() {
  std::vector<pid_t> processes;
  NumberedEntries entries("/proc");
  while (const pid_t process = entries.next()) processes.push_back(process);
  std::ranges::sort(processes);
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
    parents_[process] = unchanged ? known->second : parent_of(process);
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
    const ProcessFile status(process, "status");
    total_kilobytes += status.number_after("\nRssAnon:") + status.number_after("\nVmSwap:");
    peak_kilobytes = std::max(peak_kilobytes, status.number_after("\nVmHWM:"));
    NumberedEntries threads(fmt::format("/proc/{}/task", process).c_str());
    while (const pid_t thread = threads.next()) add(thread, time_of(process, thread));
  }
  usage.bytes = std::max(total_kilobytes, peak_kilobytes) * 1024;
  return usage;
}

}  // namespace quintet::cli::judge
