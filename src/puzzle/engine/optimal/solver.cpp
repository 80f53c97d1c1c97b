#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "common/core/parallel.hpp"
#include "common/core/stopwatch.hpp"
#include "puzzle/engine/optimal/ida_star.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle {
namespace {

using OnSolution = std::function<void(std::size_t, Solution)>;

/// The work on the first boards of a batch predicts that on the rest, which may justify larger
/// tables. One board predicts no more than this many.
constexpr double kMostRepeats = 32;

/// Takes turns between two ways of working. Easy boards run side by side, a thread each. When one
/// proves hard, no new board is begun, and it then has all the threads and the tables to itself.
class Batch {
 public:
  Batch(std::span<const Instance> instances, const OnSolution& on_solution, BatchContext& context)
      : instances_(instances), on_solution_(on_solution), context_(context) {
    for (const auto& [board, goal] : instances) {
      const Stopwatch watch;
      solvable_.push_back(is_solvable(board, goal));
      setup_seconds_.push_back(watch.seconds());
    }
  }

  void run() {
    while (next_ < instances_.size()) {
      run_easy_boards();
      for (auto& [index, search] : hard_) {
        search->finish();
        if (context_.cancelled) ready_.clear();
        hand_over(index, search->take_solution());
        if (context_.cancelled) return;
      }
      hard_.clear();
    }
  }

 private:
  void run_easy_boards() {
    draining_ = false;
    const auto work = [this](unsigned /*thread*/) {
      while (!draining_) {
        const std::size_t index = next_++;
        if (index >= instances_.size()) return;
        try {
          begin(index);
        } catch (...) {
          draining_ = true;
          throw;
        }
      }
    };
    const unsigned threads = instances_.size() - next_ > 1 ? thread_count(context_.control) : 1;
    if (threads == 1) {
      work(0);
    } else {
      with_threads(context_.control, [&] { tbb::parallel_for(0U, threads, work); });
    }
  }

  std::unique_ptr<IdaStar> set_up(std::size_t index) {
    const SharedClock::Share share(context_.clock, setup_seconds_[index]);
    const double repeats = static_cast<double>(instances_.size()) / static_cast<double>(index + 1);
    return std::make_unique<IdaStar>(instances_[index], std::min(repeats, kMostRepeats), context_);
  }

  void begin(std::size_t index) {
    if (!solvable_[index]) {
      hand_over(index, {.solvable = false, .optimal = true});
      return;
    }
    std::unique_ptr<IdaStar> search = set_up(index);
    if (search->try_alone()) {
      hand_over(index, search->take_solution());
      return;
    }
    draining_ = true;
    const std::scoped_lock lock(mutex_);
    hard_.emplace(index, std::move(search));
  }

  void hand_over(std::size_t index, Solution solution) {
    solution.seconds += setup_seconds_[index];
    const std::scoped_lock lock(mutex_);
    ready_.emplace(index, std::move(solution));
    // If the callback throws, `handed_` stays at a gap and it is never called again.
    while (auto first = ready_.extract(handed_)) {
      on_solution_(handed_, std::move(first.mapped()));
      ++handed_;
    }
  }

  std::span<const Instance> instances_;
  const OnSolution& on_solution_;
  BatchContext& context_;
  std::vector<bool> solvable_;
  std::vector<double> setup_seconds_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> draining_ = false;
  std::mutex mutex_;
  std::map<std::size_t, std::unique_ptr<IdaStar>> hard_;
  std::map<std::size_t, Solution> ready_;
  std::size_t handed_ = 0;
};

}  // namespace

struct Solver::State {
  explicit State(const Options& options) : loader(options), time_limit(options.time_limit) {}

  TierLoader loader;
  double time_limit;
};

Solver::Solver(const Options& options) : state_(std::make_unique<State>(options)) {
  if (!(options.time_limit >= 0)) {
    throw InputError("the time limit must be a number of seconds, or 0 for none");
  }
}

Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Board& board, const Board& goal, const Control& control) {
  const Instance instance{board, goal};
  Solution result;
  solve_batch(
      {&instance, 1}, [&](std::size_t, Solution solution) { result = std::move(solution); },
      control);
  return result;
}

Solution Solver::solve_with_checkpoint(const Board& board, const Board& goal,
                                       const std::filesystem::path& checkpoint,
                                       const Control& control) {
  if (checkpoint.empty()) throw InputError("the checkpoint needs a file name");
  const Instance instance{board, goal};
  const bool solvable = is_solvable(board, goal);
  const CheckpointFile file(checkpoint, instance);
  // An unsolvable board has no search to save, but another board's file is still refused.
  if (!solvable) std::ignore = file.read();
  BatchContext context{state_->loader, control, state_->time_limit, &file};
  Solution result;
  const OnSolution keep = [&](std::size_t, Solution solution) { result = std::move(solution); };
  Batch({&instance, 1}, keep, context).run();
  return result;
}

void Solver::solve_batch(std::span<const Instance> instances, const OnSolution& on_solution,
                         const Control& control) {
  BatchContext context{state_->loader, control, state_->time_limit};
  Batch(instances, on_solution, context).run();
}

}  // namespace quintet::puzzle
