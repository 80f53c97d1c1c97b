// A forked process inherits the locks that other threads held, and the allocator's may be among
// them. So the keeper, and the program until it starts, never allocate.

#include "teach/judge/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <tuple>

#include "common/core/stopwatch.hpp"
#include "common/text/encoding.hpp"
#include "quintet/error.hpp"
#include "teach/judge/proc_files.hpp"

namespace quintet::cli::judge {
namespace {

constexpr int kDriverInput = 3;
constexpr int kDriverOutput = 4;

/// Both ends stand above the descriptors that a program is given, so that `dup2` overwrites none.
struct Pipe {
  Descriptor reader;
  Descriptor writer;

  Pipe() {
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) == 0) {
      reader = Descriptor(fcntl(Descriptor(ends[0]).get(), F_DUPFD_CLOEXEC, kDriverOutput + 1));
      writer = Descriptor(fcntl(Descriptor(ends[1]).get(), F_DUPFD_CLOEXEC, kDriverOutput + 1));
    }
    if (!reader || !writer) {
      throw IoError(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
    }
  }
};

struct Pipes {
  Pipe input;
  Pipe output;
  Pipe messages;
  Pipe ending;
  Pipe start_error;  ///< Carries `errno`, or closes when the program starts.
};

/// Strings as `exec` takes them: an array of pointers that ends in a null one.
class CStrings {
 public:
  explicit CStrings(std::vector<std::string> strings) : strings_(std::move(strings)) {
    for (std::string& string : strings_) pointers_.push_back(string.data());
    pointers_.push_back(nullptr);
  }
  CStrings(const CStrings&) = delete;
  CStrings& operator=(const CStrings&) = delete;

  [[nodiscard]] char* const* get() const { return pointers_.data(); }

 private:
  std::vector<std::string> strings_;
  std::vector<char*> pointers_;
};

/// Quintet's own environment, with the launch's changes.
std::vector<std::string> environment_of(const Launch& launch) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    variables.emplace_back(*variable);
  }
  for (const auto& [name, value] : launch.environment) {
    const std::string prefix = name + '=';
    std::erase_if(variables, [&](const std::string& other) { return other.starts_with(prefix); });
    variables.push_back(prefix + value);
  }
  return variables;
}

/// A launch with all that it needs from the heap.
struct PreparedLaunch {
  const Launch& launch;
  CStrings words{launch.words};
  CStrings environment{environment_of(launch)};
};

Descriptor never_blocking(Descriptor descriptor) {
  fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
  return descriptor;
}

[[noreturn]] void fail_to_start(const Pipes& pipes) {
  const int error = errno;
  std::ignore = write(pipes.start_error.writer.get(), &error, sizeof error);
  _exit(127);
}

void set_soft_limit(decltype(RLIMIT_CORE) resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

[[noreturn]] void become_program(const PreparedLaunch& prepared, const Pipes& pipes) {
  const Launch& launch = prepared.launch;
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Ignored and blocked signals would be inherited.
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  set_soft_limit(RLIMIT_CORE, 0);
  if (launch.stack_bytes > 0) set_soft_limit(RLIMIT_STACK, launch.stack_bytes);

  dup2(pipes.messages.writer.get(), STDERR_FILENO);
  if (launch.is_driver) {
    const int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, STDIN_FILENO);
    dup2(nowhere, STDOUT_FILENO);
  }
  dup2(pipes.input.reader.get(), launch.is_driver ? kDriverInput : STDIN_FILENO);
  dup2(pipes.output.writer.get(), launch.is_driver ? kDriverOutput : STDOUT_FILENO);

  execvpe(launch.words[0].c_str(), prepared.words.get(), prepared.environment.get());
  fail_to_start(pipes);
}

/// The program's status once it has ended, or that of a killed one once SIGTERM has come.
int wait_for_program(pid_t program) {
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGTERM);
  while (sigwaitinfo(&awaited, nullptr) != SIGTERM) {
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == program) return status;
    }
  }
  return SIGKILL;
}

bool is_descendant(pid_t process) {
  const pid_t keeper = getpid();
  for (pid_t parent = parent_of(process); parent != 0; parent = parent_of(parent)) {
    if (parent == keeper) return true;
  }
  return false;
}

void search_and_kill() {
  NumberedEntries processes("/proc");
  while (const pid_t process = processes.next()) {
    if (is_descendant(process)) kill(process, SIGKILL);
  }
}

void kill_descendants(pid_t program) {
  constexpr double kPatienceSeconds = 10;  // A set-user-ID process cannot be killed.
  // The program's group takes a moment to die. Mostly nothing else is left, and /proc can be long.
  constexpr double kSecondsBeforeSearch = 0.01;
  kill(-program, SIGKILL);
  for (const Stopwatch watch; watch.seconds() < kPatienceSeconds;) {
    const pid_t ended = waitpid(-1, nullptr, WNOHANG);
    if (ended < 0) return;
    if (ended > 0) continue;
    if (watch.seconds() > kSecondsBeforeSearch) search_and_kill();
    usleep(1000);
  }
}

std::uint64_t peak_bytes_of_children() {
  rusage own{};
  rusage children{};
  getrusage(RUSAGE_SELF, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  // A child's peak counts the copy of Quintet that it was at first.
  return children.ru_maxrss > 2 * own.ru_maxrss ? children.ru_maxrss * 1024 : 0;
}

void close_descriptors_but(const Descriptor& kept) {
  NumberedEntries open("/proc/self/fd");
  while (const int number = open.next()) {
    if (number > STDERR_FILENO && number != kept.get() && number != open.descriptor())
      close(number);
  }
}

[[noreturn]] void become_keeper(const PreparedLaunch& prepared, const Pipes& pipes,
                                pid_t judge) noexcept {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  std::signal(SIGCHLD, SIG_DFL);
  setpgid(0, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != judge) _exit(0);

  const pid_t program = fork();
  if (program < 0) fail_to_start(pipes);
  if (program == 0) become_program(prepared, pipes);
  // The judge waits for this with no time limit. It also frees a descriptor for the search below.
  close(pipes.start_error.writer.get());
  // A pipe ends only when all its writers have closed it, and other threads have pipes too.
  close_descriptors_but(pipes.ending.writer);

  Child::Ending ending{};
  ending.status = wait_for_program(program);
  kill_descendants(program);
  ending.peak_bytes = peak_bytes_of_children();
  std::ignore = write(pipes.ending.writer.get(), &ending, sizeof ending);
  _exit(0);
}

}  // namespace

Child::Child(const Launch& launch) {
  const PreparedLaunch prepared{launch};
  Pipes pipes;
  const pid_t judge = getpid();
  keeper_ = fork();
  if (keeper_ == 0) become_keeper(prepared, pipes, judge);

  int error = keeper_ < 0 ? errno : 0;
  pipes.start_error.writer = Descriptor();
  while (read(pipes.start_error.reader.get(), &error, sizeof error) < 0 && errno == EINTR) {
  }
  if (error != 0) {
    stop();
    throw IoError(fmt::format("cannot run {}: {}{}{}", notation::quote(launch.words[0]),
                              std::strerror(error), launch.if_missing.empty() ? "" : "; ",
                              launch.if_missing));
  }
  input = never_blocking(std::move(pipes.input.writer));
  output = never_blocking(std::move(pipes.output.reader));
  messages = never_blocking(std::move(pipes.messages.reader));
  ended = never_blocking(std::move(pipes.ending.reader));
}

Child::~Child() { stop(); }

void Child::stop() {
  if (keeper_ <= 0) return;
  kill(keeper_, SIGTERM);
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

Child::Ending Child::ending() const {
  Ending ending{.status = SIGKILL};  // It stands if the keeper itself was killed.
  std::ignore = read(ended.get(), &ending, sizeof ending);
  return ending;
}

}  // namespace quintet::cli::judge
