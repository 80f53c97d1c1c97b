#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/tree/reference.hpp"
#include "check/verdict.hpp"

namespace quintet::check {

/// A claim that a split changed one child link.
struct ChangedLink {
  std::int64_t parent = 0;
  bool is_right = false;
  std::optional<std::int64_t> old_child{};
  std::optional<std::int64_t> new_child{};

  friend bool operator==(const ChangedLink&, const ChangedLink&) = default;
};

/// Checks the problem's own rules: two search trees, the right keys in each, and every child that
/// lands on its parent's side still under that parent. More than one answer can meet them.
/// Throws: Fault.
Verdict check_split(const TreeListing& tree, std::int64_t target, const SplitListings& answer);

/// Checks also that `relinked` lists every link that changed and no other, in any order.
/// Throws: Fault.
Verdict check_split(const TreeListing& tree, std::int64_t target, const SplitListings& answer,
                    const std::vector<ChangedLink>& relinked);

}  // namespace quintet::check
