#include "terrain/picture/cairo_module.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "quintet/error.hpp"

namespace quintet::picture {
namespace {

const CairoModule& load_cairo_module(const std::filesystem::path& path) {
  void* const library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const entry = library != nullptr ? dlsym(library, CairoModule::kEntryPoint) : nullptr;
  if (entry == nullptr) {
    throw IoError(fmt::format(
        "this map needs Quintet's Cairo module: {}; install Cairo's development package "
        "(libcairo2-dev) and build Quintet again, or ask for an .html page, which needs none",
        dlerror()));
  }
  const auto& module = *static_cast<const CairoModule*>(entry);
  if (module.version != CairoModule::kVersion)
    throw IoError(fmt::format("'{}' belongs to another version of Quintet", path.string()));
  return module;
}

}  // namespace

const CairoModule& cairo_module(const std::filesystem::path& folder) {
  static const CairoModule& module = load_cairo_module(folder / "quintet-cairo.so");
  return module;
}

}  // namespace quintet::picture
