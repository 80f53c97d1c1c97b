#include "terrain/command/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/text/encoding.hpp"
#include "common/text/sizes.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/ground.hpp"

namespace quintet::cli {

std::vector<Option> with_grid_options(std::vector<Option> own) {
  own.push_back({.name = "--wall",
                 .value = "FILE:HEIGHT",
                 .help = "Raise the ground under a vector file's shapes to HEIGHT, a number or a "
                         "field's name; may be repeated",
                 .repeats = true});
  own.push_back({.name = "--cut",
                 .value = "FILE",
                 .help = "Lower a vector file's lines to a straight slope between their ends, as "
                         "culverts; may be repeated",
                 .repeats = true});
  own.push_back({"--band", "N", "Read this band of a raster (default: 1)"});
  own.push_back({"--nodata", "VALUE", "Cells that store this value have no data, too"});
  own.push_back({.name = "--encoding",
                 .help = "Read heights from the colours of a map tile",
                 .choices = {terrain::kColourEncodings.begin(), terrain::kColourEncodings.end()}});
  own.push_back({.name = "--z-unit",
                 .help = "The unit of the heights (default: the raster's own, or else m)",
                 .choices = {study::kHeightUnitNames.begin(), study::kHeightUnitNames.end()}});
  own.push_back(
      {"--memory", "SIZE",
       "Keep the whole process within SIZE, such as 512M (default: half of what is free)"});
  return own;
}

Option creation_option() {
  return {.name = "--co",
          .value = "KEY=VALUE",
          .help = "A GDAL creation option for OUT; may be repeated",
          .repeats = true};
}

Option format_option() {
  return {"--format", "NAME", "The GDAL driver for OUT, such as COG (default: by its extension)"};
}

Option sink_option() {
  return {.name = "--sink",
          .value = "SOURCE",
          .help = "More places where water leaves, such as a sinkhole; takes several",
          .repeats = true,
          .is_further_value = notation::is_meant_as_source};
}

std::vector<notation::GivenSource> given_sources(const Arguments& arguments,
                                                 std::string_view option) try {
  std::vector<notation::GivenSource> sources;
  for (const std::string& word : arguments.values(option)) {
    sources.push_back(notation::read_source(word));
  }
  return sources;
} catch (const InputError& error) {
  arguments.fail(fmt::format("{}: {}", option, error.what()));
}

Option outlets_option() {
  return {.name = "--outlets",
          .help = "Where water leaves",
          .choices = {study::kOutletNames.begin(), study::kOutletNames.end()},
          .default_value = std::string(study::kOutletNames[0])};
}

Option neighbors_option(terrain::Neighbors usual) {
  return {.name = "--neighbors",
          .help = "Whether cells touch by their sides only, or by their corners too",
          .choices = {"4", "8"},
          .default_value = fmt::to_string(static_cast<int>(usual)),
          .aliases = {"--neighbours"}};
}

std::optional<raster::Number> parse_nodata(std::string_view text) {
  if (const auto finite = notation::parse_level(text)) return finite;
  if (notation::equal_ignoring_case(text, "nan")) return NAN;
  if (text == "inf" || text == "-inf") return text == "inf" ? HUGE_VALL : -HUGE_VALL;
  return std::nullopt;
}

GridOptions grid_options(const Arguments& arguments) {
  GridOptions options;
  if (arguments.command().explains) options.picture = arguments.value("--picture");
  if (const auto band = arguments.integer("--band", 1, std::numeric_limits<int>::max())) {
    options.reading.band = static_cast<int>(*band);
  }
  if (const auto value = arguments.value("--nodata")) {
    options.reading.nodata = parse_nodata(*value);
    if (!options.reading.nodata) {
      arguments.fail(fmt::format("--nodata takes a number, not {}", notation::quote(*value)));
    }
  }
  arguments.forbid_together("--band", "--encoding");
  if (const auto name = arguments.value("--encoding")) {
    options.reading.encoding = terrain::colour_encoding_named(*name);
  }
  options.ground.z_unit = arguments.value("--z-unit").value_or("");
  options.ground.cuts = arguments.values("--cut");
  try {
    for (const std::string& wall : arguments.values("--wall")) {
      options.ground.walls.push_back(study::read_wall(wall));
    }
  } catch (const InputError& error) {
    arguments.fail(fmt::format("--wall: {}", error.what()));
  }
  if (std::ranges::count(arguments.command().options, "--format", &Option::name) > 0) {
    options.format = arguments.value("--format").value_or("");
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

terrain::Neighbors chosen_neighbors(const Arguments& arguments) {
  return arguments.value("--neighbors") == "4" ? terrain::Neighbors::four
                                               : terrain::Neighbors::eight;
}

}  // namespace quintet::cli
