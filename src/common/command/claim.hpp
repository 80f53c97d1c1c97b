#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>

#include "common/command/command.hpp"
#include "common/command/operands.hpp"

namespace quintet::cli {

/// `value` as a whole number. nlohmann's own conversion would let 2.5 pass for 2.
/// Throws: check::Fault, which calls it `what`.
std::int64_t claimed_integer(const Claim& value, std::string_view what);

/// `value`, which must be a list. nlohmann would iterate over anything.
/// Throws: check::Fault, which calls it `what`.
const Claim& claimed_list(const Claim& value, std::string_view what);

/// The path that a result wrote as `written`. JSON holds U+FFFD for each byte that is not UTF-8, so
/// such a name is looked for in its folder.
/// Throws: IoError if several files would be written alike.
std::string saved_path(const std::string& written);

/// The file that `value` stands for, if `file_record` or `folder_record` wrote it; else nothing.
/// Throws: IoError if the file is gone or has changed.
std::optional<Origin> saved_file(const Claim& value);

/// The text of `fields[index]` in a saved file.
notation::Text saved_field(const Origin& file, std::span<const notation::Field> fields,
                           std::size_t index);

}  // namespace quintet::cli
