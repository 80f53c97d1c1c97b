#pragma once

#include <mutex>

#include "common/core/stopwatch.hpp"

namespace quintet::puzzle {

/// Divides wall time evenly among whoever is running, so that their shares add up to it.
class SharedClock {
 public:
  /// Adds its share of the time that it lives to `seconds`.
  class Share {
   public:
    Share(SharedClock& clock, double& seconds)
        : clock_(clock), seconds_(seconds), start_(clock.change_runners(1)) {}
    ~Share() { seconds_ += clock_.change_runners(-1) - start_; }
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;

   private:
    SharedClock& clock_;
    double& seconds_;
    double start_;
  };

 private:
  /// Returns the share of one who had been running all along.
  double change_runners(int change) {
    const std::scoped_lock lock(mutex_);
    const double now = watch_.seconds();
    if (runners_ > 0) share_ += (now - last_change_) / runners_;
    last_change_ = now;
    runners_ += change;
    return share_;
  }

  std::mutex mutex_;
  Stopwatch watch_;
  double last_change_ = 0;
  double share_ = 0;
  int runners_ = 0;
};

}  // namespace quintet::puzzle
