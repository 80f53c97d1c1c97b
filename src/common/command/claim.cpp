#include "common/command/claim.hpp"

#include <fmt/format.h>

#include "common/command/input_file.hpp"
#include "common/text/encoding.hpp"

namespace quintet::cli {

std::int64_t claimed_integer(const Claim& value, std::string_view what) {
  if (!value.is_number_integer() ||
      (value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX)) {
    throw check::Fault(fmt::format("{} is not a whole number of 64 bits", what));
  }
  return value.get<std::int64_t>();
}

const Claim& claimed_list(const Claim& value, std::string_view what) {
  if (!value.is_array()) throw check::Fault(fmt::format("{} is not a list", what));
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): a part of the parsed line.
}

std::optional<Origin> saved_file(const Claim& value) {
  if (!value.is_object() || !value.contains("path")) return std::nullopt;
  Origin file{value.at("path").get<std::string>(), value.value("combined", false)};
  if (file_checksum(file.path) != value.at("xxh3").get<std::string>()) {
    throw IoError(
        fmt::format("{} has changed since the result was saved", notation::quote(file.path)));
  }
  return file;
}

notation::Text saved_field(const Origin& file, std::span<const notation::Field> fields,
                           std::size_t index) {
  const notation::Text text = InputFile(file.path).read_text();
  if (file.combined) return notation::split_fields(text, fields)[index];
  return notation::split_fields(text, fields.subspan(index, 1))[0];
}

}  // namespace quintet::cli
