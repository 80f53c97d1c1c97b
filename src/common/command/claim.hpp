#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>

#include "check/verdict.hpp"
#include "common/command/operands.hpp"
#include "quintet/control.hpp"

namespace quintet::cli {

/// A saved `--json` result, or a part of one.
using Claim = nlohmann::json;

// Each reads one command's result and hands it to check/. It throws check::Fault if the claim is
// false. A missing key or a wrong type (nlohmann's exceptions) and an `input` that is no instance
// (InputError) count as faults too; IoError and LimitError do not.
check::Verdict verify_swim(const Claim& result, const Control& control);
check::Verdict verify_flood(const Claim& result, const Control& control);
check::Verdict verify_fill(const Claim& result, const Control& control);
check::Verdict verify_slide(const Claim& result, const Control& control);
check::Verdict verify_swap(const Claim& result, const Control& control);
check::Verdict verify_split(const Claim& result, const Control& control);
check::Verdict verify_symbol(const Claim& result, const Control& control);

/// `value` as a whole number. nlohmann's own conversion would let 2.5 pass for 2.
/// Throws: check::Fault, which calls it `what`.
std::int64_t claimed_integer(const Claim& value, std::string_view what);

/// `value`, which must be a list. nlohmann would iterate over anything.
/// Throws: check::Fault, which calls it `what`.
const Claim& claimed_list(const Claim& value, std::string_view what);

/// The file that `value` stands for, if `file_record` wrote it; nothing for an inline value.
/// Throws: IoError if the file is gone or has changed.
std::optional<Origin> saved_file(const Claim& value);

/// The text of `fields[index]` in a saved file.
notation::Text saved_field(const Origin& file, std::span<const notation::Field> fields,
                           std::size_t index);

}  // namespace quintet::cli
