#include "terrain/gis/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

namespace quintet::raster {

namespace fs = std::filesystem;

namespace {

/// GDAL reads these with a raster, and trusts them over it: statistics, overviews, a mask.
std::vector<fs::path> sidecars_of(const fs::path& raster) {
  std::vector<fs::path> sidecars;
  for (const char* const ending : {".aux.xml", ".ovr", ".ovr.aux.xml", ".msk", ".msk.ovr"}) {
    sidecars.emplace_back(raster.string() + ending);
  }
  return sidecars;
}

bool is_among(const fs::path& file, std::span<const fs::path> others) {
  return std::ranges::any_of(others, [&file](const fs::path& other) {
    std::error_code ignored;
    return fs::equivalent(file, other, ignored);
  });
}

void require_no_sidecar_is_input(const fs::path& raster, std::span<const fs::path> inputs) {
  for (const fs::path& sidecar : sidecars_of(raster)) {
    if (!is_among(sidecar, inputs)) continue;
    throw InputError(fmt::format(
        "cannot write '{}': GDAL would take the input '{}' for a part of it; choose another name",
        raster.string(), sidecar.string()));
  }
}

fs::path unless_input(const fs::path& output, std::span<const fs::path> inputs) {
  require_not_input(output, inputs);
  require_no_sidecar_is_input(output, inputs);
  require_no_sidecar_is_input(link_target(output), inputs);
  return output;
}

std::set<fs::path> names_beside(const fs::path& file) {
  std::set<fs::path> names;
  for (const fs::path& entry : fs::directory_iterator(file.parent_path())) {
    names.insert(entry.filename());
  }
  return names;
}

void remove_stale_sidecars(const fs::path& raster, const std::set<fs::path>& fresh) {
  for (const fs::path& sidecar : sidecars_of(raster)) {
    std::error_code error;
    if (!fresh.contains(sidecar.filename())) fs::remove(sidecar, error);
    if (error) {
      throw IoError(fmt::format("cannot remove '{}', which describes an earlier file: {}",
                                sidecar.string(), error.message()));
    }
  }
}

/// These go by the stem alone, so they may belong to another raster and must stay.
void warn_of_shared_sidecars(const fs::path& raster, const std::set<fs::path>& fresh,
                             const Control& control) {
  for (const char* const extension : {".prj", ".tfw", ".wld"}) {
    const fs::path sidecar = fs::path(raster).replace_extension(extension);
    std::error_code ignored;
    if (fresh.contains(sidecar.filename()) || !fs::exists(sidecar, ignored)) continue;
    control.warn(fmt::format("'{}' was there before, and programs may read it with the new '{}'",
                             sidecar.string(), raster.string()));
  }
}

}  // namespace

void require_not_input(const fs::path& output, std::span<const fs::path> inputs) {
  if (is_among(output, inputs)) {
    throw InputError(
        fmt::format("cannot write '{}': it is an input; choose another name", output.string()));
  }
  // A Zarr store is a folder, and all in it belongs to the raster.
  std::error_code ignored;
  const fs::path target = fs::canonical(output, ignored);
  for (fs::path folder = target.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (!is_among(folder, inputs)) continue;
    throw InputError(
        fmt::format("cannot write '{}': the folder '{}' is an input; choose another name",
                    output.string(), folder.string()));
  }
}

Output::Output(const fs::path& path, const Layout& layout, OutputOptions options,
               const Control& control)
    : path_(path),
      inputs_(std::move(options.inputs)),
      control_(control),
      staged_(unless_input(path, inputs_), options.overwrite),
      writer_(gdal_module().create({.path = staged_.path(),
                                    .shown_name = path.string(),
                                    .layout = layout,
                                    .georeferenced_like = options.georeferenced_like,
                                    .options = std::move(options.creation_options),
                                    .memory = options.memory,
                                    .control = control,
                                    .format = std::move(options.format)})) {}

void Output::write(const Window& window, const terrain::GridView& cells) {
  write(window, [&cells](const Window& part, const TakeCells& take) { take(cells.part(part)); });
}

void Output::prepare() {
  if (std::exchange(prepared_, true)) return;
  writer_->finish();
  for (const fs::path& name : names_beside(staged_.path())) {
    require_not_input(staged_.destination().parent_path() / name, inputs_);
  }
  staged_.prepare();
  control_.throw_if_cancelled();
}

void Output::commit() {
  prepare();
  const std::set<fs::path> fresh = names_beside(staged_.path());
  const fs::path& target = staged_.destination();
  staged_.commit();
  remove_stale_sidecars(target, fresh);
  if (target != path_) remove_stale_sidecars(path_, fresh);
  warn_of_shared_sidecars(target, fresh, control_);
}

}  // namespace quintet::raster
