#include "terrain/command/options.hpp"

#include <fmt/format.h>

#include <limits>

#include "common/text/sizes.hpp"

namespace quintet::cli {

std::vector<Option> with_grid_options(std::vector<Option> own) {
  own.push_back({"--band", "N", "Read this band of a raster (default: 1)"});
  own.push_back(
      {"--memory", "SIZE",
       "Keep the whole process within SIZE, such as 512M (default: half of what is free)"});
  return own;
}

Option creation_option() {
  return {"--co", "KEY=VALUE", "A GDAL creation option for OUT; may be repeated",
          [](std::string_view /*word*/) { return false; }};
}

GridOptions grid_options(const Arguments& arguments) {
  GridOptions options{.picture = arguments.value("--picture")};
  if (const auto band = arguments.integer("--band", 1, std::numeric_limits<int>::max())) {
    options.band = static_cast<int>(*band);
  }
  if (const auto size = arguments.value("--memory")) {
    try {
      options.memory = MemoryBound(notation::read_size(*size));
    } catch (const InputError& error) {
      arguments.fail(fmt::format("--memory: {}", error.what()));
    }
  }
  return options;
}

terrain::Neighbors neighbors_option(const Arguments& arguments) {
  return arguments.choice("--neighbors") == "4" ? terrain::Neighbors::four
                                                : terrain::Neighbors::eight;
}

}  // namespace quintet::cli
