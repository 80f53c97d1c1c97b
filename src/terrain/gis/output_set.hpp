#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "terrain/gis/output.hpp"
#include "terrain/gis/vector_output.hpp"

namespace quintet::raster {

/// The files of one run. They all appear or none does, and none replaces an input or another of
/// them. What the `add` functions return lives as long as the set.
class OutputSet {
 public:
  /// `inputs` are all files that the run reads, vector files and their sidecars too.
  OutputSet(Frame frame, Overwrite overwrite, std::vector<std::filesystem::path> inputs,
            Control control);

  /// Begin each file before the work, so that a bad name is refused at once. `role` is what
  /// messages call its content, such as "streams". The set fills in the options' `overwrite`,
  /// `inputs` and `georeferenced_like`.
  /// Throws: InputError if the path or its format is refused. IoError.
  Output& add_raster(const std::string& role, const std::string& path, const Layout& layout,
                     OutputOptions options);
  VectorOutput& add_vector(const std::string& role, const std::string& path, const Schema& schema);
  StagedFile& add_file(const std::string& role, const std::string& path);

  /// Does all of `commit` that can well fail, for when some other file must appear with these.
  void prepare();

  /// Throws: IoError, InputError.
  void commit();

 private:
  void claim(const std::string& role, const std::filesystem::path& path);

  Frame frame_;
  Overwrite overwrite_;
  std::vector<std::filesystem::path> inputs_;
  Control control_;
  std::vector<std::pair<std::filesystem::path, std::string>> roles_;
  std::vector<std::unique_ptr<Output>> rasters_;
  std::vector<std::unique_ptr<VectorOutput>> vectors_;
  std::vector<std::unique_ptr<StagedFile>> files_;
};

}  // namespace quintet::raster
