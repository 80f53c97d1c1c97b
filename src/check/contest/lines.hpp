#pragma once

// The text of cases and answers.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/lane/generators.hpp"
#include "check/tree/reference.hpp"

namespace quintet::check {

/// The numbers in a case, in order. Requires: none is negative.
std::vector<int> numbers_in(std::string_view line);

/// `[[1,2],[3,4]]`.
std::string grid_line(std::span<const int> cells, std::size_t columns);

/// `"RX" "XR"`.
std::string lanes_line(const LanePair& pair);

/// `[2,1] 1`.
std::string split_line(const TreeListing& tree, std::int64_t target);

/// `[[1],[2]]`.
std::string trees_line(const SplitListings& trees);

/// The fault of `answer`, as `Problem::fault` gives it, where only `expected` is right.
std::optional<std::string> fault_unless_number(std::string_view answer, int expected);

}  // namespace quintet::check
