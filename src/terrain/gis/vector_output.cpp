#include "terrain/gis/vector_output.hpp"

#include <system_error>
#include <utility>

#include "common/text/text.hpp"
#include "terrain/gis/offline.hpp"
#include "terrain/gis/output.hpp"

namespace quintet::raster {
namespace {

bool has_extension(const std::filesystem::path& path, std::string_view extension) {
  return notation::equal_ignoring_case(path.extension().string(), extension);
}

/// The files that programs would read with a new `file`, though they describe an earlier one.
std::vector<std::filesystem::path> companions_of(const std::filesystem::path& file) {
  std::vector<std::filesystem::path> companions;
  if (has_extension(file, ".shp")) {
    for (const char* const extension : {".prj", ".qpj", ".qix", ".sbn", ".sbx"}) {
      companions.push_back(std::filesystem::path(file).replace_extension(extension));
    }
  } else if (has_extension(file, ".gpkg") || has_extension(file, ".sqlite")) {
    companions = {file.string() + "-wal", file.string() + "-shm"};
  }
  return companions;
}

}  // namespace

bool names_plain_table(const std::string& path) {
  return path == "-" || has_extension(path, ".csv");
}

bool names_vector_file(const std::string& path) {
  return names_plain_table(path) || gdal_module().writes_features(path);
}

VectorOutput::VectorOutput(const std::string& path, const Schema& schema, const Frame& frame,
                           Overwrite overwrite, std::vector<std::filesystem::path> inputs,
                           const Control& control)
    : inputs_(std::move(inputs)) {
  if (path != "-") {
    require_not_input(path, inputs_);
    staged_ = std::make_unique<StagedFile>(path, overwrite);
  }
  if (names_plain_table(path)) {
    csv_ = study::csv_header(schema.columns);
    return;
  }
  forbid_sockets();
  writer_ = gdal_module().create_features({staged_->path(), path, schema, frame, control});
  wants_geometry_ = schema.shapes != Schema::Shapes::none;
  require_no_input_replaced();
}

void VectorOutput::write(const study::Feature& feature) {
  if (writer_) return writer_->write(feature);
  constexpr std::size_t kFlushBytes = 1 << 18;
  csv_ += study::csv_row(feature.values);
  if (staged_ && csv_.size() > kFlushBytes) staged_->append(std::exchange(csv_, ""));
}

std::string VectorOutput::text() const { return csv_.substr(0, csv_.size() - 1); }

void VectorOutput::prepare() {
  if (std::exchange(prepared_, true) || !staged_) return;
  writer_ ? writer_->finish() : staged_->append(csv_);
  require_no_input_replaced();
  staged_->prepare();
}

void VectorOutput::commit() {
  prepare();
  if (!staged_) return;
  std::error_code ignored;
  if (std::filesystem::exists(staged_->destination(), ignored)) {
    for (const std::filesystem::path& stale : companions_of(staged_->destination())) {
      std::filesystem::remove(stale, ignored);
    }
  }
  staged_->commit();
}

void VectorOutput::require_no_input_replaced() const {
  std::vector<std::filesystem::path> files = companions_of(staged_->destination());
  for (const auto& written : std::filesystem::directory_iterator(staged_->path().parent_path())) {
    files.push_back(staged_->destination().parent_path() / written.path().filename());
  }
  for (const std::filesystem::path& file : files) require_not_input(file, inputs_);
}

}  // namespace quintet::raster
