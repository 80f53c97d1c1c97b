#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/core/staged_file.hpp"
#include "terrain/gis/module.hpp"
#include "terrain/gis/vector.hpp"

namespace quintet::raster {

/// Whether `path` is `-`, or ends in .csv. Such a table has no shapes, and needs no GDAL.
bool names_plain_table(const std::string& path);

/// Whether `path` names a plain table or a vector format, as opposed to a raster. A GeoPackage
/// counts as a vector file.
bool names_vector_file(const std::string& path);

/// A table or a vector file that appears whole or not at all, in the format that its extension
/// names and the raster's coordinate system. `Schema` is in module.hpp.
class VectorOutput {
 public:
  /// Throws: InputError if the path or its format is refused. IoError.
  VectorOutput(const std::string& path, const Schema& schema, const Frame& frame,
               Overwrite overwrite, std::vector<std::filesystem::path> inputs,
               const Control& control);

  /// False for a plain table, so that shapes need not be traced.
  [[nodiscard]] bool wants_geometry() const { return wants_geometry_; }

  /// Adds a row, whose shape is in grid coordinates. Throws: IoError.
  void write(const study::Feature& feature);

  /// Whether the path is `-`. Then no file is written, and the command prints `text`, which is
  /// the table without its last line end.
  [[nodiscard]] bool is_printed() const { return !staged_; }
  [[nodiscard]] std::string text() const;

  /// These are like those of `Output`.
  void prepare();
  void commit();

 private:
  void require_no_input_replaced() const;

  std::vector<std::filesystem::path> inputs_;
  std::unique_ptr<StagedFile> staged_;
  std::unique_ptr<FeatureWriter> writer_;
  std::string csv_;
  bool wants_geometry_ = false;
  bool prepared_ = false;
};

}  // namespace quintet::raster
