#include "terrain/command/grid_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>
#include <vector>

#include "common/command/input_file.hpp"
#include "terrain/gis/module.hpp"
#include "terrain/gis/offline.hpp"

namespace quintet::cli {
namespace {

/// An archive can be made to hold itself.
constexpr std::size_t kMostNestedCopies = 4;

/// Lets GDAL find the .prj and the other sidecars of `original` beside its copy.
void link_sidecars(const std::filesystem::path& original, const std::filesystem::path& folder) {
  const std::filesystem::path whole = std::filesystem::absolute(original);
  const std::string start = whole.stem().string() + '.';
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(whole.parent_path(), ignored)) {
    const std::filesystem::path name = entry.path().filename();
    if (name.string().starts_with(start)) {
      std::filesystem::create_symlink(entry.path(), folder / name, ignored);
    }
  }
}

}  // namespace

GridFile::GridFile(RasterSource source, const GridOptions& options, const Control& control)
    : source_(std::move(source)), options_(options), control_(control) {}

Grid GridFile::load() {
  look_at_head();
  const bool table_first = appearance_ == Appearance::table && !says_xyz();
  std::optional<Grid> grid = table_first ? as_table() : std::nullopt;
  if (!grid) grid = ask_gdal();
  const bool may_be_table = appearance_ != Appearance::binary && !says_xyz();
  if (!grid && !table_first && may_be_table) grid = as_table();
  if (!grid) {
    const bool is_numbers = appearance_ == Appearance::table || appearance_ == Appearance::points;
    if (!may_be_table || (seems_a_raster_ && !is_numbers)) std::rethrow_exception(raster_error_);
    try {
      std::rethrow_exception(table_error_);
    } catch (const InputError& error) {
      const bool may_be_header = !is_numbers && std::ranges::count(head_, '=') > 1;
      throw InputError(source_.reworded(error.what()) + (may_be_header ? source_.pipe_hint() : ""));
    }
  }
  if (appearance_ == Appearance::points && !says_xyz()) {
    control_.warn(fmt::format(
        grid->raster() != nullptr
            ? fmt::runtime("{} lists x y z points on a lattice, and is read as their raster; for a "
                           "grid of three columns, write it in brackets")
            : fmt::runtime("{} is read as a grid of three columns; if it lists x y z points, make "
                           "a raster of them first"),
        grid->title()));
  }
  return *std::move(grid);
}

void GridFile::look_at_head() {
  const std::string& name = source_.opened;
  std::error_code ignored;
  const auto status = std::filesystem::status(name, ignored);
  if (name != "-" && (std::filesystem::is_directory(status) ||
                      (!std::filesystem::exists(status) && is_gdal_name(name)))) {
    return;
  }
  InputFile file(name);
  if (file.size() && name != "-") {
    head_.resize(kHeadBytes);
    head_.resize(file.read_at(0, head_));
  } else {
    options_.memory.require_room(3 * file.size().value_or(0), "reading standard input");
    piped_bytes_ = file.read_rest();
    head_ = piped_bytes_->substr(0, kHeadBytes);
    source_.piped = true;
  }
  appearance_ = appearance_of(head_);
}

const notation::Text& GridFile::text() {
  if (text_) return *text_;
  const std::string name = source_.given == "-" ? "standard input" : source_.given;
  if (piped_bytes_) {
    // GDAL may yet need the bytes as they came, unless they look like a table.
    return text_.emplace(
        appearance_ == Appearance::table ? *std::exchange(piped_bytes_, {}) : *piped_bytes_, name);
  }
  InputFile file(source_.opened);
  options_.memory.require_room(3 * file.size().value_or(0), "reading a grid as text");
  return text_.emplace(file.read_rest(), name);
}

bool GridFile::says_xyz() const {
  return notation::equal_ignoring_case(std::filesystem::path(source_.opened).extension().string(),
                                       ".xyz");
}

RasterSource GridFile::copied(std::string_view bytes) const {
  RasterSource copy = source_;
  const auto folder = std::make_shared<const TemporaryFolder>();
  std::filesystem::path name = std::filesystem::path(source_.opened).filename();
  // Some headers name their cells by dropping their own extension, and would name themselves.
  if (!name.has_extension()) name += ".copy";
  copy.opened = folder->write(name, bytes);
  copy.copies.push_back(
      {folder, copy.opened, source_.opened == "-" ? "standard input" : source_.opened});
  if (!source_.piped && copy.copied_file.empty()) copy.copied_file = source_.opened;
  return copy;
}

std::optional<Grid> GridFile::as_table() {
  // Remarks on a table would only mislead if the file turns out to be a raster.
  std::vector<std::string> remarks;
  const Control held{.on_warning = [&](std::string_view remark) { remarks.emplace_back(remark); }};
  std::optional<Grid> grid;
  try {
    grid = parse_text_grid(text(), {source_.given}, options_, held);
  } catch (const InputError&) {
    table_error_ = std::current_exception();
  } catch (const LimitError&) {
    table_error_ = std::current_exception();
  }
  for (const std::string& remark : grid ? remarks : std::vector<std::string>()) {
    control_.warn(source_.reworded(remark));
  }
  return grid;
}

std::optional<Grid> GridFile::ask_gdal() {
  if (source_.piped && source_.copies.empty() && !piped_bytes_ && !text_) return std::nullopt;
  try {
    raster::forbid_sockets();
    raster::gdal_module();
  } catch (const Error&) {
    raster_error_ = std::current_exception();
    seems_a_raster_ = true;
    return std::nullopt;
  }
  if (source_.piped && source_.copies.empty()) {
    source_ = copied(piped_bytes_ ? *piped_bytes_ : text_->view());
    piped_bytes_.reset();
  }
  std::optional<Grid> grid = as_raster(source_);
  if (grid) return grid;
  return appearance_ == Appearance::binary ? as_archive() : as_decoded_raster();
}

std::optional<Grid> GridFile::as_raster(const RasterSource& source) {
  raster::ReadOptions reading = options_.reading;
  reading.may_be_points = appearance_ == Appearance::points;
  reading.is_text = appearance_ != Appearance::binary && appearance_ != Appearance::unclear;
  Control control = control_;
  control.on_warning = [source, warn = control_.on_warning](std::string_view message) {
    if (warn) warn(source.reworded(message));
  };
  try {
    return Grid(raster::open(source.opened, reading, control), source, reading);
  } catch (const raster::NotOpened& refusal) {
    raster_error_ =
        std::make_exception_ptr(InputError(source.reworded(refusal.what()) + source.pipe_hint()));
    seems_a_raster_ = refusal.is_identified;
    return std::nullopt;
  } catch (const Error&) {
    source.rethrow();
  }
}

/// GDAL knows a raster in text only if it is ASCII from its first byte on.
std::optional<Grid> GridFile::as_decoded_raster() {
  const notation::Text start(head_);
  if (head_.starts_with(notation::trim(start.view()).substr(0, 2)) || table_error_) {
    return std::nullopt;
  }
  const RasterSource decoded = copied(notation::trim(text().view()));
  if (!source_.piped || source_.copies.size() > 1) {
    link_sidecars(source_.opened, decoded.copies.back().folder->path());
  }
  return as_raster(decoded);
}

std::optional<Grid> GridFile::as_archive() {
  if (source_.copies.size() >= kMostNestedCopies) return std::nullopt;
  const auto folder = std::make_shared<const TemporaryFolder>();
  std::optional<raster::Unpacked> unpacked;
  try {
    unpacked = raster::unpack(source_.opened, folder->path(), control_);
  } catch (const Error&) {
    source_.rethrow();
  }
  if (!unpacked) return std::nullopt;
  RasterSource member = source_;
  member.opened = unpacked->name;
  if (member.copies.empty()) member.copied_file = unpacked->archive;
  if (member.copies.empty() && unpacked->member.starts_with("/vsigzip/")) {
    link_sidecars(unpacked->archive.parent_path() / unpacked->copy.filename(), folder->path());
  }
  member.copies.push_back({folder, unpacked->copy, unpacked->member});
  return GridFile(std::move(member), options_, control_).load();
}

}  // namespace quintet::cli
