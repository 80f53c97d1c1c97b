#pragma once

// The text of cases and answers.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quintet::check {

/// The numbers in a case, in order. Requires: none is negative.
std::vector<int> numbers_in(std::string_view line);

/// `[[1,2],[3,4]]`.
std::string grid_line(std::span<const int> cells, std::size_t columns);

/// The fault of `answer`, as `Problem::fault` gives it, where only `expected` is right.
std::optional<std::string> fault_unless_number(std::string_view answer, int expected);

}  // namespace quintet::check
