#include "common/command/operands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "common/command/input_file.hpp"
#include "common/core/checksum.hpp"
#include "common/text/encoding.hpp"
#include "quintet/error.hpp"

namespace quintet::cli {
namespace {

constexpr std::uintmax_t kLargestInlineFile = 64 << 10;

void read_fields(const notation::Text& text, std::span<const FieldReader> readers) {
  std::vector<notation::Field> fields;
  for (const FieldReader& reader : readers) fields.push_back(reader.field);
  const std::vector<notation::Text> values = notation::split_fields(text, fields);
  for (std::size_t i = 0; i < readers.size(); ++i) readers[i].read(values[i]);
}

/// Reads the values of `readers` from one operand, and returns its path if it is one.
std::string read_one_operand(const std::string& operand, std::span<const FieldReader> readers) {
  const std::string label =
      notation::joined(readers, " ", [](const FieldReader& reader) { return reader.field.label; });
  const auto read = [&](const notation::Text& text) { read_fields(text, readers); };
  if (read_if_instance(operand, label, read)) return "";
  read(InputFile(operand).read_text());
  return operand;
}

std::vector<std::filesystem::path> files_below(const std::string& folder) {
  std::vector<std::filesystem::path> files;
  try {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) files.push_back(entry.path());
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw IoError(
        fmt::format("cannot read {}: {}", notation::quote(folder), error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

bool read_if_instance(const std::string& operand, std::string_view label, const Reader& read) {
  if (operand == "-") return false;
  try {
    read(notation::Text(operand));
    return true;
  } catch (const InputError& as_instance) {
    std::error_code error;
    if (std::filesystem::exists(std::filesystem::status(operand, error))) return false;
    const bool absent = !error || error == std::errc::no_such_file_or_directory ||
                        error == std::errc::filename_too_long ||
                        error == std::errc::not_a_directory;
    throw InputError(fmt::format("cannot read {}\n  as {}: {}\n  as a path: {}",
                                 notation::quote(operand), label, as_instance.what(),
                                 absent ? "no such file" : error.message()));
  }
}

std::vector<Origin> read_operands(const Operands& operands,
                                  const std::vector<FieldReader>& readers) {
  const std::vector<std::string>& words = operands.words;
  std::vector<Origin> origins(readers.size());
  if (!operands.cells.empty()) {
    for (std::size_t i = 0; i < readers.size(); ++i) readers[i].read(operands.cells[i]);
  } else if (operands.line) {
    read_fields(*operands.line, readers);
  } else if (words.size() == readers.size()) {
    if (std::ranges::count(words, "-") > 1) {
      throw InputError("standard input can be read only once; give a single '-' for all values");
    }
    for (std::size_t i = 0; i < words.size(); ++i) {
      // Pasted without quotes, `4, 5` arrives as two words.
      const bool pasted = words.size() > 1 && words[i].ends_with(',');
      const std::string word = words[i].substr(0, words[i].size() - (pasted ? 1 : 0));
      origins[i].path = read_one_operand(word, std::span(readers).subspan(i, 1));
    }
  } else if (words.size() == 1) {
    std::ranges::fill(origins, Origin{read_one_operand(words[0], readers), true});
  } else {
    // Pasted without quotes, `n = 4, k = 5` arrives as six words.
    const std::string line = notation::joined(words, " ");
    try {
      read_fields(notation::Text(line), readers);
    } catch (const InputError& error) {
      throw InputError(fmt::format("expected {}, but there are {}\n  read as one, {}: {}",
                                   notation::counted(readers.size(), "operand"), words.size(),
                                   notation::quote(line), error.what()));
    }
  }
  return origins;
}

Json input_record(const Origin& origin, const std::function<Json()>& inline_value) {
  // Names such as /dev/stdin will mean another file by the time the result is verified.
  const std::string& path = origin.path;
  if (path.empty() || path == "-" || path.starts_with("/dev/std") || path.starts_with("/dev/fd/")) {
    return inline_value();
  }
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  return error || size <= kLargestInlineFile ? inline_value() : file_record(origin);
}

Json file_record(const Origin& origin) {
  Json::Members record{{"path", std::filesystem::absolute(origin.path).string()},
                       {"bytes", InputFile(origin.path).size()},
                       {"xxh3", file_checksum(origin.path)}};
  if (origin.combined) record.emplace_back("combined", true);
  return Json::object(std::move(record));
}

Json folder_record(const std::string& path) {
  const std::vector<std::filesystem::path> files = files_below(path);
  std::uintmax_t bytes = 0;
  for (const std::filesystem::path& file : files) bytes += std::filesystem::file_size(file);
  return Json::object({{"path", std::filesystem::absolute(path).string()},
                       {"bytes", bytes},
                       {"xxh3", folder_checksum(path)},
                       {"files", files.size()}});
}

std::string folder_checksum(const std::string& path) {
  Checksum checksum;
  for (const std::filesystem::path& file : files_below(path)) {
    const std::string entry = file.lexically_relative(path).string() + '\0' + file_checksum(file);
    checksum.add(entry.data(), entry.size());
  }
  return fmt::format("{:016x}", checksum.value());
}

std::string file_checksum(const std::string& path) {
  InputFile file(path);
  if (!file.size()) throw IoError(fmt::format("{} is not a regular file", notation::quote(path)));
  Checksum checksum;
  std::vector<char> buffer(1 << 18);
  while (const std::size_t count = file.read(buffer)) checksum.add(buffer.data(), count);
  return fmt::format("{:016x}", checksum.value());
}

}  // namespace quintet::cli
