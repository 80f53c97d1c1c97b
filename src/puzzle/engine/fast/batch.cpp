#include <oneapi/tbb/parallel_pipeline.h>

#include <utility>

#include "common/core/parallel.hpp"
#include "puzzle/engine/fast/solver.hpp"
#include "puzzle/engine/shared_clock.hpp"

namespace quintet::puzzle {

void solve_fast_batch(std::span<const Instance> instances, const FastBudget& budget,
                      const std::function<void(std::size_t, Solution)>& on_solution,
                      const Control& control) {
  if (instances.size() == 1) {
    on_solution(0, solve_fast_on(instances[0].board, instances[0].goal, budget, control));
    return;
  }
  const Control alone{.threads = 1, .cancelled = control.cancelled};
  SharedClock clock;
  std::size_t begun = 0;
  std::size_t handed = 0;
  const auto take = [&](tbb::flow_control& flow) {
    if (begun == instances.size()) flow.stop();
    return begun++;
  };
  const auto solve = [&](std::size_t index) {
    control.throw_if_cancelled();
    double share_of_time = 0;
    Solution solution;
    {
      const SharedClock::Share share(clock, share_of_time);
      solution = solve_fast_on(instances[index].board, instances[index].goal, budget, alone);
    }
    solution.seconds = share_of_time;
    return solution;
  };
  const auto hand_over = [&](Solution solution) { on_solution(handed++, std::move(solution)); };
  with_threads(control, [&] {
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        2 * thread_count(control),
        tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, take) &
            tbb::make_filter<std::size_t, Solution>(filter_mode::parallel, solve) &
            tbb::make_filter<Solution, void>(filter_mode::serial_in_order, hand_over));
  });
}

}  // namespace quintet::puzzle
