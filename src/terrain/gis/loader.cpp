#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>
#include <system_error>

#include "common/core/memory.hpp"
#include "terrain/gis/module.hpp"
#include "terrain/gis/offline.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::raster {
namespace {

#ifdef QUINTET_WITH_GDAL
constexpr bool kBuiltWithGdal = true;
#else
constexpr bool kBuiltWithGdal = false;
#endif

/// Well above the address space that GDAL and its libraries take.
constexpr std::uint64_t kLoadedBytes = 512 << 20;

const Module& load_module() {
  if (!kBuiltWithGdal) {
    throw IoError(
        "rasters need GDAL, and this quintet was built without it; install "
        "GDAL's development package (libgdal-dev) and build with -DQUINTET_WITH_GDAL=ON");
  }
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  const auto path = program.parent_path().parent_path() / "lib/quintet/quintet-gdal.so";
  if (!std::filesystem::exists(path, ignored)) {
    throw IoError(
        fmt::format("rasters need Quintet's GDAL module, and '{}' is missing; install "
                    "Quintet again, or move its bin and lib folders together",
                    path.string()));
  }
  void* const library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const entry = library != nullptr ? dlsym(library, Module::kEntryPoint) : nullptr;
  if (entry == nullptr) {
    const std::string message = fmt::format("cannot load GDAL, which rasters need: {}", dlerror());
    if (message.find("failed to map") != std::string::npos && available_memory() < kLoadedBytes) {
      throw LimitError("out of memory: " + message);
    }
    throw IoError(message);
  }
  const Module& module = *static_cast<const Module*>(entry);
  if (module.version != Module::kVersion) {
    throw IoError(fmt::format("'{}' belongs to another version of Quintet", path.string()));
  }
  module.start();
  return module;
}

}  // namespace

const Module& gdal_module() {
  static const Module& module = load_module();
  return module;
}

std::unique_ptr<Reader> open(const std::string& name, const ReadOptions& options,
                             const Control& control) {
  return gdal_module().open(name, options, control);
}

std::optional<Unpacked> unpack(const std::string& name, const std::filesystem::path& folder,
                               const Control& control) {
  return gdal_module().unpack(name, folder, control);
}

void limit_block_cache(std::uint64_t bytes) { gdal_module().limit_block_cache(bytes); }

VectorFile read_vector(const std::string& name, const Frame& frame, const Control& control,
                       Misses misses) {
  forbid_sockets();
  return gdal_module().read_vector(name, frame, control, misses);
}

void rasterize(const study::Geometry& geometry, bool all_touched, Shape shape,
               std::uint8_t* cells) {
  gdal_module().rasterize(geometry, all_touched, shape, cells);
}

}  // namespace quintet::raster
