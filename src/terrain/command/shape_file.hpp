#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/command/command.hpp"
#include "common/command/json.hpp"

namespace quintet::cli {

/// A vector file that a run has read.
struct ShapeFile {
  std::string name;                          ///< As it was given, perhaps with a layer.
  std::vector<std::filesystem::path> files;  ///< Its own first, then its sidecars.

  /// What messages call it.
  [[nodiscard]] std::string title() const;

  /// `shapes`, which is its own file; and `dataset` and `companions`, as for a raster.
  [[nodiscard]] Json::Members record() const;
};

/// The name by which to open the file that `ShapeFile::record` wrote of.
/// Throws: IoError if one of its files is gone or has changed. check::Fault.
std::string saved_shape_file(const Claim& record);

}  // namespace quintet::cli
