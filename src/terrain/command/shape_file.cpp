#include "terrain/command/shape_file.hpp"

#include <fmt/format.h>

#include "common/command/claim.hpp"
#include "common/command/console.hpp"
#include "common/command/operands.hpp"

namespace quintet::cli {
namespace {

std::string with_path_replaced(std::string name, const std::string& old, const std::string& fresh) {
  const std::size_t at = name.find(old);
  return at == std::string::npos ? name : name.replace(at, old.size(), fresh);
}

}  // namespace

std::string ShapeFile::title() const { return fmt::format("'{}'", printable(name)); }

Json::Members ShapeFile::record() const {
  const auto record_file = [](const std::filesystem::path& file) {
    return std::filesystem::is_directory(file) ? folder_record(file) : file_record({file});
  };
  if (files.empty()) return {{"shapes", Json()}, {"dataset", name}};
  const std::filesystem::path& own = files.front();
  Json::Members members{{"shapes", record_file(own)}};
  if (name != own) {
    members.emplace_back("dataset", with_path_replaced(name, own, std::filesystem::absolute(own)));
  }
  if (files.size() > 1) {
    members.emplace_back("companions", Json::array_of(std::span(files).subspan(1), record_file));
  }
  return members;
}

std::string saved_shape_file(const Claim& record) {
  const auto file = saved_file(record.at("shapes"));
  if (!file) throw IoError("the result's shapes came from no file, so they cannot be read again");
  if (record.contains("companions")) {
    for (const Claim& companion : claimed_list(record["companions"], "companions")) {
      saved_file(companion);
    }
  }
  return with_path_replaced(record.value("dataset", file->path), record["shapes"]["path"],
                            file->path);
}

}  // namespace quintet::cli
