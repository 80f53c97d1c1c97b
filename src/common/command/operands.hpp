#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/command/json.hpp"
#include "common/text/fields.hpp"

namespace quintet::cli {

/// One instance as it was given: words of the command line, or a line of a batch.
struct Operands {
  std::vector<std::string> words{};
  std::optional<notation::Text> line{};
  /// Each field's cell, if the batch has a header that picks them. `line` is then the first cell.
  std::vector<notation::Text> cells{};
};

/// Parses a value and keeps it. It throws InputError if the text is no such value.
using Reader = std::function<void(const notation::Text&)>;

struct FieldReader {
  notation::Field field;
  Reader read;
};

/// Where a value came from.
struct Origin {
  std::string path{};     ///< Empty if it was written out; "-" for standard input.
  bool combined = false;  ///< The file holds all of the instance's values, not this one alone.
};

/// Gives each reader its value, whichever way the instance came: an operand for each value or one
/// for all, each written out or in a file, with or without the contest's names.
/// Throws: InputError, IoError, LimitError.
std::vector<Origin> read_operands(const Operands& operands,
                                  const std::vector<FieldReader>& readers);

/// The rule for one operand, for commands that open files themselves. True if it reads as an
/// instance, which `read` then has. False if it is "-" or a path that exists.
/// Throws: InputError with both readings if it is neither. `label` is such as "GRID".
bool read_if_instance(const std::string& operand, std::string_view label, const Reader& read);

/// A value as `input` records it in a JSON result: `inline_value()`, or for a large file what
/// `file_record` gives.
Json input_record(const Origin& origin, const std::function<Json()>& inline_value);

/// `{"path", "bytes", "xxh3"}` for a regular file, and `"combined": true` where that holds.
Json file_record(const Origin& origin);

/// `{"path", "bytes", "xxh3", "files"}` for all that a folder holds, names included.
/// Throws: IoError.
Json folder_record(const std::string& path);
std::string folder_checksum(const std::string& path);

/// The checksum of a file's bytes, in 16 hexadecimal digits. Throws: IoError.
std::string file_checksum(const std::string& path);

}  // namespace quintet::cli
