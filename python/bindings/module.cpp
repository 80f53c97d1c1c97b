#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <string>
#include <thread>

#include "bindings.hpp"

namespace quintet::python {
namespace {

nb::object diagnostic(const char* name) {
  return nb::module_::import_("quintet._diagnostics").attr(name);
}

/// Keeps the latest progress of any thread, until one that holds the GIL can show it.
class ProgressRelay {
 public:
  [[nodiscard]] bool is_shown() const { return !show_.is_none(); }

  void keep(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    latest_.emplace(progress.task, progress.done, progress.total);
  }

  void show() {
    std::unique_lock lock(mutex_);
    const auto latest = std::exchange(latest_, std::nullopt);
    lock.unlock();
    if (latest) std::apply(show_, *latest);
  }

 private:
  nb::object show_ = diagnostic("progress_bar").attr("get")();
  std::mutex mutex_;
  std::optional<std::tuple<std::string, std::uint64_t, std::uint64_t>> latest_;
};

/// Gives Python's signal handlers and progress bar a turn now and then, while the GIL is released.
class SignalWatch {
 public:
  explicit SignalWatch(ProgressRelay& progress) : progress_(progress) {}

  /// Whether a handler has raised. Any thread may ask, but only the watch's own can run one.
  bool poll() {
    if (raised_ || std::this_thread::get_id() != owner_ || Clock::now() < next_) return raised_;
    const nb::gil_scoped_acquire lock;
    try {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      progress_.show();
    } catch (const nb::python_error&) {
      error_ = std::current_exception();
      raised_ = true;
    }
    next_ = Clock::now() + kInterval;
    return raised_;
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  // Taking the GIL from a busy thread costs 5 ms.
  static constexpr std::chrono::milliseconds kInterval{100};

  ProgressRelay& progress_;
  std::thread::id owner_ = std::this_thread::get_id();
  Clock::time_point next_ = Clock::now() + kInterval;
  std::atomic<bool> raised_ = false;
  std::exception_ptr error_;
};

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const LimitError& error) {
    PyErr_SetString(diagnostic("LimitError").ptr(), error.what());
  } catch (const IoError& error) {
    PyErr_SetString(PyExc_OSError, error.what());
  }
}

}  // namespace

void run_unlocked(unsigned threads, const std::function<void(const Control&)>& work) {
  ProgressRelay progress;
  SignalWatch signals(progress);
  std::mutex warnings_mutex;
  std::vector<std::string> warnings;
  const auto keep_warning = [&](std::string_view message) {
    const std::lock_guard lock(warnings_mutex);
    warnings.emplace_back(message);
  };
  Control control{
      .threads = threads, .cancelled = [&] { return signals.poll(); }, .on_warning = keep_warning};
  if (progress.is_shown()) control.on_progress = [&](const Progress& now) { progress.keep(now); };
  try {
    const nb::gil_scoped_release release;
    work(control);
  } catch (...) {
    signals.rethrow();
    throw;
  }
  signals.rethrow();
  progress.show();
  for (const std::string& message : warnings) diagnostic("warn")(message);
}

std::vector<notation::Text> values_of(std::span<const std::string_view> texts,
                                      std::span<const notation::Field> fields) {
  if (texts.size() == 1) return split_fields(notation::Text(std::string(texts[0])), fields);
  std::vector<notation::Text> values;
  values.reserve(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i) {
    values.push_back(values_of(texts.subspan(i, 1), fields.subspan(i, 1))[0]);
  }
  return values;
}

}  // namespace quintet::python

NB_MODULE(_core, module) {
  namespace python = quintet::python;
  // Threads and caches may hold engines until the process ends.
  nanobind::set_leak_warnings(false);
  nanobind::register_exception_translator(python::translate_error);
  module.attr("version") = QUINTET_VERSION;
  python::bind_terrain(module);
  python::bind_terrain_study(module);
  python::bind_terrain_cells(module);
  python::bind_terrain_shapes(module);
  python::bind_terrain_drain(module);
  python::bind_terrain_drain_chunks(module);
  python::bind_terrain_flood(module);
  python::bind_terrain_hollows(module);
  python::bind_puzzle(module);
  python::bind_lane(module);
  python::bind_tree(module);
  python::bind_word(module);
  python::bind_sorted(module);
  python::bind_generate(module);
  python::bind_reasons(module);
  python::bind_terrain_maps(module);
}
