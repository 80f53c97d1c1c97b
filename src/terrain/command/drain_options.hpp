#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "terrain/command/options.hpp"
#include "terrain/study/flow_codes.hpp"
#include "terrain/study/points.hpp"

namespace quintet::cli {

struct DrainOptions {
  /// Throws: InputError if a value is bad, or an option would have no effect.
  explicit DrainOptions(const Arguments& arguments);

  [[nodiscard]] bool needs_streams() const {
    return files.contains("streams") || files.contains("hand");
  }

  GridOptions grid;
  bool holds_directions;
  std::string codes;
  std::string outlets;
  std::vector<notation::GivenSource> sinks;
  std::string weight;
  std::string threshold;
  bool has_own_threshold;
  std::string snap;
  std::vector<std::string> creation_options;
  std::vector<std::string> gauges;
  /// The path for each product. A key is the name of an option, and of a key in the JSON's `files`.
  std::map<std::string_view, std::string> files;
};

std::vector<Option> drain_option_list();

}  // namespace quintet::cli
