#pragma once

#include <string_view>

namespace quintet::cli {

/// The text of a file of judge/drivers or docs/lessons, by its name. The build embeds these, so
/// that the command needs no other file. Throws: std::out_of_range if there is none of that name.
std::string_view embedded_file(std::string_view name);

}  // namespace quintet::cli
