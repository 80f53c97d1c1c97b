#pragma once

#include <optional>
#include <string_view>

namespace quintet::notation {

/// What a message says that a duration may be.
inline constexpr std::string_view kDurationForms = "seconds from 0 up, or a time such as 10m or 2h";

/// The seconds in `90`, `1.5s`, `10m`, `2 hours` or `1h30m`. Nothing for any other text.
std::optional<double> parse_duration(std::string_view text);

}  // namespace quintet::notation
