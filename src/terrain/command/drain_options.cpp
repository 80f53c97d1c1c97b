#include "terrain/command/drain_options.hpp"

#include <fmt/format.h>

#include "terrain/study/drainage.hpp"

namespace quintet::cli {

DrainOptions::DrainOptions(const Arguments& arguments)
    : grid(grid_options(arguments)),
      holds_directions(arguments.has("--directions")),
      codes(*arguments.value("--codes")),
      outlets(*arguments.value("--outlets")),
      sinks(given_sources(arguments, "--sink")),
      weight(*arguments.value("--weight")),
      threshold(*arguments.value("--threshold")),
      has_own_threshold(arguments.has("--threshold")),
      snap(*arguments.value("--snap")),
      creation_options(arguments.values("--co")),
      gauges(arguments.values("--gauge")) {
  const auto try_reading = [&](std::string_view option, const std::string& text, auto read) {
    try {
      read(text);
    } catch (const InputError& error) {
      arguments.fail(fmt::format("{}: {}", option, error.what()));
    }
  };
  try_reading("--threshold", threshold, study::read_area);
  try_reading("--snap", snap, study::read_length);
  for (const std::string& gauge : gauges) {
    if (notation::is_meant_as_source(gauge)) try_reading("--gauge", gauge, notation::read_point);
  }
  for (const std::string_view product : {"accumulation", "streams", "hand", "watershed"}) {
    const std::string option = fmt::format("--{}", product);
    arguments.forbid_together(option, "--batch");
    if (const auto path = arguments.value(option)) files.emplace(product, *path);
  }
  for (const char* const about_heights : {"--hand", "--outlets", "--sink", "--wall", "--cut"}) {
    arguments.forbid_together("--directions", about_heights);
  }
  const auto require = [&](std::string_view option, bool is_used, std::string_view user) {
    if (arguments.has(option) && !is_used) arguments.fail(fmt::format("{} needs {}", option, user));
  };
  require("--weight", files.contains("accumulation"), "--accumulation");
  require("--threshold",
          needs_streams() || arguments.has("--explain") || arguments.has("--picture"),
          "--streams, --hand, --explain or --picture");
  require("--snap", !gauges.empty(), "a --gauge");
}

std::vector<Option> drain_option_list() {
  Option creation = creation_option();
  creation.help = "A GDAL creation option for every raster; may be repeated";
  return with_grid_options({
      {.name = "--codes",
       .help = "Whose numbers stand for the directions",
       .choices = {study::kFlowCodeNames.begin(), study::kFlowCodeNames.end()},
       .default_value = std::string(study::kFlowCodeNames[0])},
      outlets_option(),
      sink_option(),
      {"--directions", "", "GRID holds directions already, in --codes"},
      {"--accumulation", "FILE",
       "Write the sum of --weight over all that drains through each cell"},
      {.name = "--weight",
       .value = "FILE",
       .help = "What --accumulation adds up",
       .choices = {"cells", "area"},
       .default_value = "cells"},
      {"--streams", "FILE", "Write the streams: lines, a table, or a raster of Strahler orders"},
      {"--hand", "FILE", "Write each cell's height above the first stream cell on its way"},
      {.name = "--threshold",
       .value = "AREA",
       .help = "What a stream drains at least, such as 5ha or 500cells",
       .default_value = std::string(study::kDefaultThreshold)},
      {.name = "--gauge",
       .value = "POINT|FILE",
       .help = "A place whose watershed is wanted, or a file of such points; may be repeated",
       .repeats = true},
      {.name = "--snap",
       .value = "LENGTH",
       .help = "Move each gauge this far at most, such as 100m, to the cell that drains most",
       .default_value = "0"},
      {"--watershed", "FILE",
       "Write the gauges' watersheds, or else all basins: polygons or a raster"},
      creation,
      format_option(),
  });
}

}  // namespace quintet::cli
