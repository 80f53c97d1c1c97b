#include "common/command/claim.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "common/command/input_file.hpp"
#include "common/text/encoding.hpp"

namespace quintet::cli {
namespace {

/// The existing paths that are not UTF-8, and that a JSON string would give as `written`.
std::vector<std::filesystem::path> paths_written_as(const std::string& written) {
  constexpr std::string_view kReplacement = "\uFFFD";
  if (written.find(kReplacement) == std::string::npos) return {};
  std::vector<std::filesystem::path> paths(1);
  for (const std::filesystem::path& step : std::filesystem::path(written)) {
    std::vector<std::filesystem::path> longer;
    for (const std::filesystem::path& folder : paths) {
      std::error_code ignored;
      if (step.string().find(kReplacement) == std::string::npos) {
        if (std::filesystem::exists(folder / step, ignored)) longer.push_back(folder / step);
        continue;
      }
      for (const auto& entry :
           std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const std::string name = entry.path().filename();
        if (json_escaped(name) == json_escaped(step.string())) longer.push_back(folder / name);
      }
    }
    paths = std::move(longer);
  }
  return paths;
}

}  // namespace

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

std::string saved_path(const std::string& written) {
  const std::vector<std::filesystem::path> paths = paths_written_as(written);
  if (paths.size() > 1) {
    throw IoError(
        fmt::format("{} may be any of {} files whose names are not UTF-8; rename the others",
                    notation::quote(written), paths.size()));
  }
  return paths.empty() ? written : paths.front().string();
}

std::optional<Origin> saved_file(const Claim& value) {
  if (!value.is_object() || !value.contains("path")) return std::nullopt;
  Origin file{value.at("path").get<std::string>(), value.value("combined", false)};
  const auto is_unchanged = [&value](const std::string& path) {
    return (value.contains("files") ? folder_checksum : file_checksum)(path) ==
           value.at("xxh3").get<std::string>();
  };
  for (const std::filesystem::path& path : paths_written_as(file.path)) {
    file.path = path;
    if (is_unchanged(path)) return file;
  }
  if (!is_unchanged(file.path)) {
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
