#include "terrain/gis/outlines.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <system_error>

#include "common/core/descriptor.hpp"
#include "terrain/gis/module.hpp"

namespace quintet::raster {
namespace {

[[noreturn]] void fail_to_keep_runs() {
  throw IoError(fmt::format("cannot keep outlines in a temporary file (TMPDIR chooses where): {}",
                            std::generic_category().message(errno)));
}

Descriptor nameless_file() {
  std::error_code ignored;
  std::string name = std::filesystem::temp_directory_path(ignored) / "quintet-XXXXXX";
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file) fail_to_keep_runs();
  unlink(name.c_str());
  return file;
}

}  // namespace

/// Holds all runs in memory while they fit. Past that they are in a file, and memory holds those
/// of as many consecutive labels as fit.
class Outlines::Store {
  struct LabelledRun {
    std::uint32_t label = 0;
    study::Run run;
  };

 public:
  // A growing vector may take three times its size for a moment.
  explicit Store(std::uint64_t memory)
      : room_(std::max<std::uint64_t>(memory / 3 / sizeof(LabelledRun), 16)) {}

  void add(const Window& window, const std::uint32_t* labels, std::size_t stride) {
    const std::scoped_lock lock(mutex_);
    study::for_each_run(window, labels, stride, [this](study::Run run, std::uint32_t label) {
      if (held_.size() == room_) spill();
      held_.push_back({label, run});
      if (label >= counts_.size()) counts_.resize(std::size_t{label} + 1);
      ++counts_[label];
    });
  }

  study::Footprint of(std::uint32_t label) {
    if (label >= counts_.size()) return {};
    if (label < first_ || label >= end_) hold_from(label);
    std::vector<study::Run> runs;
    for (const auto& held : std::ranges::equal_range(held_, label, {}, &LabelledRun::label)) {
      runs.push_back(held.run);
    }
    return study::Footprint(std::move(runs));
  }

  /// Rising levels each add one label to the last answer.
  const study::Footprint& up_to(std::uint32_t last) {
    if (last < joined_to_) {
      joined_ = {};
      joined_to_ = 0;
    }
    while (joined_to_ < last && joined_to_ < counts_.size()) {
      std::vector<study::Run> runs = of(++joined_to_).runs();
      if (runs.empty()) continue;
      runs.insert(runs.end(), joined_.runs().begin(), joined_.runs().end());
      joined_ = study::Footprint(std::move(runs));
    }
    return joined_;
  }

 private:
  void spill() {
    if (!file_) file_ = nameless_file();
    const std::span bytes = std::as_bytes(std::span(held_));
    if (!write_all(file_.get(), {reinterpret_cast<const char*>(bytes.data()), bytes.size()})) {
      fail_to_keep_runs();
    }
    spilled_ += held_.size();
    held_.clear();
  }

  void hold_from(std::uint32_t label) {
    if (file_) {
      if (end_ == 0) spill();
      first_ = end_ = label;
      std::uint64_t count = counts_[end_++];
      while (end_ < counts_.size() && count + counts_[end_] <= room_) count += counts_[end_++];
      read_back();
    } else {
      end_ = counts_.size();
    }
    std::ranges::sort(held_, {}, &LabelledRun::label);
  }

  void read_back() {
    held_.clear();
    std::vector<LabelledRun> piece;
    for (std::uint64_t done = 0; done < spilled_; done += piece.size()) {
      piece.resize(std::min<std::uint64_t>(spilled_ - done, 1 << 14));
      const std::size_t bytes = std::span(piece).size_bytes();
      const auto offset = static_cast<off_t>(done * sizeof(LabelledRun));
      if (std::cmp_not_equal(pread(file_.get(), piece.data(), bytes, offset), bytes)) {
        fail_to_keep_runs();
      }
      for (const LabelledRun& run : piece) {
        if (run.label >= first_ && run.label < end_) held_.push_back(run);
      }
    }
  }

  std::mutex mutex_;
  std::uint64_t room_;
  std::vector<std::uint64_t> counts_;  ///< The number of runs with each label.
  Descriptor file_;
  std::uint64_t spilled_ = 0;

  /// Once tracing has begun, these are the runs of the labels from `first_` up to `end_`, in order.
  std::vector<LabelledRun> held_;
  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;

  study::Footprint joined_;
  std::uint32_t joined_to_ = 0;
};

Outlines::Outlines(std::uint64_t memory, Control control)
    : store_(std::make_unique<Store>(memory)), control_(std::move(control)) {}

Outlines::~Outlines() = default;

void Outlines::add(const Window& window, const std::uint32_t* labels, std::size_t stride) {
  store_->add(window, labels, stride);
}

study::Geometry Outlines::of(std::uint32_t label) {
  return gdal_module().trace(store_->of(label), control_);
}

study::Geometry Outlines::up_to(std::uint32_t last) {
  return gdal_module().trace(store_->up_to(last), control_);
}

}  // namespace quintet::raster
