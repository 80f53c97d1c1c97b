#include "puzzle/engine/optimal/monitor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

namespace quintet::puzzle {
namespace {

constexpr double kSecondsBetweenReports = 0.1;
constexpr double kSecondsBetweenSaves = 15;
/// A smaller round is over before an estimate of its time would be read.
constexpr std::uint64_t kLeastNodesForProfile = 20'000'000;
constexpr std::uint64_t kWholeRound = 1'000'000;

}  // namespace

void Monitor::begin_round(const Round& round, const Search& search, std::uint64_t expected_nodes) {
  profile_.reset();
  if (control_.on_progress && expected_nodes >= kLeastNodesForProfile) {
    const auto length = static_cast<int>(state_.lower_bound);
    const std::unique_ptr<Search> sampled = search.clone();
    sampled->focus({}, length, expected_nodes);
    profile_.emplace(*sampled, length);
  }
  round_ = &round;
  since_round_ = {};
  report();
}

void Monitor::tick() {
  if (checkpoint_ == nullptr && round_ == nullptr) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  if (round_ != nullptr && since_report_.seconds() >= kSecondsBetweenReports) report();
  if (since_save_.seconds() >= kSecondsBetweenSaves) save();
}

void Monitor::report() {
  since_report_ = {};
  if (!control_.on_progress) return;
  const std::optional<Path>& own_best = state_.attempts.best;
  const std::int64_t best =
      std::min<std::int64_t>(other_best_, own_best ? std::ssize(*own_best) : INT64_MAX);
  std::string task = fmt::format("bound {}", state_.lower_bound);
  if (best != INT64_MAX) task += fmt::format(", best {}", best);
  if (round_ == nullptr) {
    control_.report({task, state_.nodes, 0});
    return;
  }
  if (const auto nodes = static_cast<double>(round_->nodes()); nodes > 0) {
    task += fmt::format(", {:.0f}M boards/s", nodes / 1e6 / since_round_.seconds());
  }
  if (!profile_) {
    control_.report({task, state_.nodes + round_->nodes(), 0});
    return;
  }
  const std::optional<Path> front = round_->front();
  const double share = front ? profile_->share_before(*front) : 1;
  control_.report({task, static_cast<std::uint64_t>(share * kWholeRound), kWholeRound});
}

void Monitor::save() {
  since_save_ = {};
  if (checkpoint_ == nullptr) return;
  SearchState now = state_;
  if (round_ != nullptr) {
    now.front = round_->front().value_or(now.front);
    now.nodes += round_->nodes();
  }
  try {
    checkpoint_->write(now);
    save_failed_ = false;
  } catch (const std::runtime_error& error) {
    if (std::exchange(save_failed_, true)) return;
    control_.warn(fmt::format("{}; the checkpoint holds an earlier state", error.what()));
  }
}

}  // namespace quintet::puzzle
