#pragma once

// Catches the use of an iterator after its container has changed. No sanitizer can, because a stale
// iterator usually still points at a live element, only at the wrong one.
//
// A tree has the same layout with and without the check, and only iterators differ. So files that
// were compiled either way can share a container.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

#if defined(QUINTET_CHECK_ITERATORS) || defined(_GLIBCXX_ASSERTIONS) || defined(_GLIBCXX_DEBUG)
#define QUINTET_DETAIL_CHECKS_ITERATORS 1
// The tag keeps the linker from taking an unchecked function for the checked one of the same name.
#define QUINTET_DETAIL_CHECKED_ABI [[gnu::abi_tag("checked")]]
#else
#define QUINTET_DETAIL_CHECKS_ITERATORS 0
#define QUINTET_DETAIL_CHECKED_ABI
#endif

namespace quintet::detail::btree {

/// Counts the changes to one tree's nodes, and goes with them in a move or a swap. Counters are
/// reused but never freed, so an iterator may still read one after its container is gone.
class ChangeCount {
 public:
  /// Gives a tree its counter at the first change. If memory is short, the tree goes unchecked.
  QUINTET_DETAIL_CHECKED_ABI static void add_one([[maybe_unused]] ChangeCount*& count) noexcept {
#if QUINTET_DETAIL_CHECKS_ITERATORS
    if (count == nullptr) count = take();
    if (count != nullptr) ++count->value_;
#endif
  }

  /// Makes every iterator that knows `count` stale for good.
  static void retire(ChangeCount* count) noexcept {
    if (count == nullptr) return;
    const std::lock_guard lock(mutex_);
    ++count->value_;
    count->next_ = std::exchange(retired_, count);
  }

  [[nodiscard]] std::uint64_t value() const noexcept { return value_; }

 private:
  static ChangeCount* take() noexcept {
    const std::lock_guard lock(mutex_);
    return retired_ != nullptr ? std::exchange(retired_, retired_->next_)
                               : new (std::nothrow) ChangeCount;
  }

  static inline std::mutex mutex_;
  static inline ChangeCount* retired_ = nullptr;

  std::uint64_t value_ = 0;
  ChangeCount* next_ = nullptr;
};

/// What an iterator remembers of its tree's ChangeCount. Without the check it is empty.
class QUINTET_DETAIL_CHECKED_ABI ChangeStamp {
 public:
  ChangeStamp() = default;

#if QUINTET_DETAIL_CHECKS_ITERATORS
  explicit ChangeStamp(const ChangeCount* count) noexcept
      : count_(count), seen_(count != nullptr ? count->value() : 0) {}

  void require_current() const noexcept {
    if (count_ == nullptr || count_->value() == seen_) return;
    std::fputs(
        "quintet: an iterator was used after its container changed. Unlike in std::set and "
        "std::map, every insertion or erasure invalidates all iterators. Write "
        "`it = c.erase(it)` in place of `c.erase(it++)`, and call end() anew after a change.\n",
        stderr);
    std::abort();
  }

 private:
  const ChangeCount* count_ = nullptr;
  std::uint64_t seen_ = 0;
#else
  explicit ChangeStamp(const ChangeCount* /*count*/) noexcept {}
  void require_current() const noexcept {}
#endif
};

}  // namespace quintet::detail::btree
