#include "terrain/gis/output_set.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "common/text/encoding.hpp"
#include "terrain/gis/offline.hpp"

namespace quintet::raster {

OutputSet::OutputSet(Frame frame, Overwrite overwrite, std::vector<std::filesystem::path> inputs,
                     Control control)
    : frame_(std::move(frame)),
      overwrite_(overwrite),
      inputs_(std::move(inputs)),
      control_(std::move(control)) {}

Output& OutputSet::add_raster(const std::string& role, const std::string& path,
                              const Layout& layout, OutputOptions options) {
  claim(role, path);
  forbid_sockets();
  options.overwrite = overwrite_;
  options.inputs = inputs_;
  options.georeferenced_like = frame_.raster;
  return *rasters_.emplace_back(
      std::make_unique<Output>(path, layout, std::move(options), control_));
}

VectorOutput& OutputSet::add_vector(const std::string& role, const std::string& path,
                                    const Schema& schema) {
  claim(role, path);
  return *vectors_.emplace_back(
      std::make_unique<VectorOutput>(path, schema, frame_, overwrite_, inputs_, control_));
}

StagedFile& OutputSet::add_file(const std::string& role, const std::string& path) {
  claim(role, path);
  require_not_input(path, inputs_);
  return *files_.emplace_back(std::make_unique<StagedFile>(path, overwrite_));
}

void OutputSet::prepare() {
  for (const auto& raster : rasters_) raster->prepare();
  for (const auto& vector : vectors_) vector->prepare();
  for (const auto& file : files_) file->prepare();
  control_.throw_if_cancelled();
}

void OutputSet::commit() {
  prepare();
  for (const auto& vector : vectors_) vector->commit();
  for (const auto& raster : rasters_) raster->commit();
  for (const auto& file : files_) file->commit();
}

void OutputSet::claim(const std::string& role, const std::filesystem::path& path) {
  std::error_code ignored;
  const auto full = std::filesystem::weakly_canonical(
      std::filesystem::absolute(link_target(path), ignored), ignored);
  for (const auto& [other_path, other_role] : roles_) {
    if (other_path != full) continue;
    throw InputError(fmt::format("{} cannot hold both the {} and the {}",
                                 notation::quote(path.string()), other_role, role));
  }
  roles_.emplace_back(full, role);
}

}  // namespace quintet::raster
