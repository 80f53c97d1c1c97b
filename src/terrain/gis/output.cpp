#include "terrain/gis/output.hpp"

#include <fmt/format.h>

#include <set>
#include <system_error>
#include <utility>

namespace quintet::raster {

namespace fs = std::filesystem;

namespace {

fs::path unless_input(const fs::path& output, std::span<const fs::path> inputs) {
  require_not_input(output, inputs);
  return output;
}

/// GDAL reads these with a raster, and trusts them over it: statistics, overviews, a mask.
void remove_stale_sidecars(const fs::path& raster, const std::set<fs::path>& fresh) {
  for (const char* const ending : {".aux.xml", ".ovr", ".ovr.aux.xml", ".msk", ".msk.ovr"}) {
    const fs::path sidecar = raster.string() + ending;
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
  for (const fs::path& input : inputs) {
    std::error_code ignored;
    if (fs::equivalent(output, input, ignored)) {
      throw InputError(
          fmt::format("cannot write '{}': it is an input; choose another name", output.string()));
    }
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
                                    .control = control})) {}

void Output::write(const Window& window, const terrain::GridView& cells) {
  for_each_piece(window.shape, [&](const Window& piece) {
    control_.throw_if_cancelled();
    writer_->write(within(window, piece), cells.part(piece));
  });
}

void Output::commit() {
  writer_->finish();
  // Through a link, the file lands beside the link's target.
  const fs::path staging = staged_.path().parent_path();
  const fs::path target = staging.parent_path() / staged_.path().filename();
  std::set<fs::path> fresh;
  for (const fs::path& file : fs::directory_iterator(staging)) {
    require_not_input(target.parent_path() / file.filename(), inputs_);
    fresh.insert(file.filename());
  }
  control_.throw_if_cancelled();
  staged_.commit();
  remove_stale_sidecars(target, fresh);
  if (target != path_) remove_stale_sidecars(path_, fresh);
  warn_of_shared_sidecars(target, fresh, control_);
}

}  // namespace quintet::raster
