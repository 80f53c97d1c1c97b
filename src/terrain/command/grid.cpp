#include "terrain/command/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "common/command/console.hpp"
#include "common/core/stopwatch.hpp"
#include "terrain/study/sources.hpp"

namespace quintet::cli {
namespace {

void copy_grid_rows(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
                    terrain::Shape shape, std::size_t cell_bytes) {
  for (std::uint64_t row = 0; row < shape.rows; ++row) {
    std::memcpy(static_cast<char*>(to) + row * to_stride * cell_bytes,
                static_cast<const char*>(from) + row * from_stride * cell_bytes,
                shape.columns * cell_bytes);
  }
}

/// Calls `read(band, cells_before)` for bands of `window` that end where the file's blocks do. They
/// keep the reader's own buffers small, and let progress show and Ctrl-C work.
template <class Read>
void read_in_bands(const terrain::Window& window, const Grid& grid, const Control& control,
                   const Read& read) {
  constexpr std::uint64_t kBandCells = 1 << 20;
  const std::uint64_t block = grid.raster() != nullptr ? grid.raster()->block().rows : 1;
  const std::uint64_t step =
      std::max<std::uint64_t>(kBandCells / window.shape.columns / block, 1) * block;
  const std::uint64_t end = window.origin.row + window.shape.rows;
  for (std::uint64_t row = window.origin.row; row < end;) {
    control.throw_if_cancelled();
    if (window.shape == grid.shape()) control.report({"reading", row, end});
    const std::uint64_t next = std::min(end, row - row % block + step);
    read(terrain::Window{{row, window.origin.column}, {next - row, window.shape.columns}},
         (row - window.origin.row) * window.shape.columns);
    row = next;
  }
}

}  // namespace

Cells::Cells(terrain::Shape size, const terrain::Encoding& meaning, bool masked)
    : shape(size),
      encoding(meaning),
      words((size.cells() * terrain::size_of(meaning.type) + 7) / 8),
      valid(masked ? size.cells() : 0) {}

terrain::GridView Cells::view() const {
  return {words.data(), shape, encoding, 0, {valid.empty() ? nullptr : valid.data()}};
}

void Cells::paste(terrain::Cell origin, const terrain::GridView& part) {
  const std::size_t cell_bytes = terrain::size_of(encoding.type);
  const std::size_t first = origin.row * shape.columns + origin.column;
  copy_grid_rows(part.cells(), part.stride(),
                 reinterpret_cast<char*>(words.data()) + first * cell_bytes, shape.columns,
                 part.shape(), cell_bytes);
  if (valid.empty()) return;
  copy_grid_rows(part.valid().bytes, part.valid().stride, valid.data() + first, shape.columns,
                 part.shape(), 1);
}

Grid::Grid(notation::TextGrid text, Origin origin, const raster::ReadOptions& options)
    : text_(std::move(text)),
      origin_(std::move(origin)),
      options_(options),
      layout_{.shape = text_->shape, .type = text_->view().encoding().type} {
  if (text_->nodata) {
    layout_.nodata = std::visit([](auto cell) -> raster::Number { return cell; }, *text_->nodata);
    stored_ = layout_;
  }
}

Grid::Grid(std::unique_ptr<raster::Reader> raster, RasterSource source,
           const raster::ReadOptions& options)
    : origin_{source.given},
      source_(std::move(source)),
      raster_(std::move(raster)),
      options_(options),
      layout_(raster_->layout()) {}

std::string Grid::title() const {
  return origin_.path.empty() || origin_.path == "-" ? "the grid"
                                                     : fmt::format("'{}'", printable(origin_.path));
}

std::vector<std::filesystem::path> Grid::raster_files() const {
  return source_.originals_of(raster_->files());
}

std::vector<std::filesystem::path> Grid::files() const {
  std::vector<std::filesystem::path> files;
  if (raster_) files = raster_files();
  if (!origin_.path.empty()) files.emplace_back(origin_.path == "-" ? "/dev/stdin" : origin_.path);
  for (const ShapeFile& shapes : shape_files_) {
    files.insert(files.end(), shapes.files.begin(), shapes.files.end());
  }
  return files;
}

void Grid::read_stored_cells(const terrain::Window& window, void* cells) const {
  if (raster_) {
    try {
      raster_->read(window, cells);
    } catch (const Error&) {
      source_.rethrow();
    }
    return;
  }
  const terrain::GridView part = text_->view().part(window);
  copy_grid_rows(part.cells(), part.stride(), cells, window.shape.columns, window.shape,
                 terrain::size_of(stored_.type));
}

void Grid::search_for_markers(const terrain::GridView& cells, const Control& control) const {
  if (cells_searched_ >= shape().cells()) return;
  markers_.observe(cells);
  cells_searched_ += cells.shape().cells();
  if (cells_searched_ < shape().cells()) return;
  if (const auto warning = markers_.warning(title(), "--nodata ")) control.warn(*warning);
}

terrain::GridReader Grid::reader(const Control& control) const {
  // Under a mask, the cells with no data may hold anything.
  return make_reader(control, !layout_.masked);
}

terrain::GridReader Grid::make_reader(const Control& control, bool searches) const {
  terrain::GridReader reader{.shape = shape(), .encoding = layout_.encoding()};
  reader.read_cells = [this, &control, searches](const terrain::Window& window, void* cells) {
    const Stopwatch watch;
    read_in_bands(window, *this, control, [&](const terrain::Window& band, std::size_t before) {
      void* const target = static_cast<char*>(cells) + before * terrain::size_of(layout_.type);
      read_cells(band, target);
      if (searches) search_for_markers({target, band.shape, layout_.encoding()}, control);
    });
    seconds_reading_ += watch.seconds();
  };
  if (!layout_.masked) return reader;
  reader.read_valid = [this, &control](const terrain::Window& window, std::uint8_t* valid) {
    const Stopwatch watch;
    read_in_bands(window, *this, control, [&](const terrain::Window& band, std::size_t before) {
      raster_->read_valid(band, valid + before);
    });
    seconds_reading_ += watch.seconds();
  };
  return reader;
}

Cells Grid::read(const terrain::Window& window, const Control& control) const {
  const terrain::GridReader source = make_reader(control, false);
  Cells cells(window.shape, source.encoding, layout_.masked);
  source.read_cells(window, cells.words.data());
  if (layout_.masked) source.read_valid(window, cells.valid.data());
  return cells;
}

void Grid::require_some_data(const Control& control) const {
  bool found = false;
  raster::for_each_piece(shape(), [&](const terrain::Window& piece) {
    if (found) return;
    const Cells cells = read(piece, control);
    const terrain::GridView view = cells.view();
    for (std::uint64_t i = 0; i < piece.shape.cells() && !found; ++i) {
      found = view.at({i / piece.shape.columns, i % piece.shape.columns}).has_value();
    }
  });
  if (!found) throw InputError(study::no_data_anywhere(title()));
}

Json::Members Grid::record() const {
  Json::Members members = !raster_ || is_raster_without_file() ? cells_record() : files_record();
  if (options_.nodata && !std::isnan(*options_.nodata)) {
    members.emplace_back("nodata", levels_json(notation::number_text(*options_.nodata)));
  }
  if (options_.encoding) {
    members.emplace_back("encoding",
                         terrain::kColourEncodings[static_cast<int>(*options_.encoding)]);
  }
  record_ground_options(members);
  return members;
}

Json::Members Grid::cells_record() const {
  Json::Members members;
  const auto written_out = [&] {
    std::string text = notation::grid_text(read({{}, shape()}).view());
    const bool looks_whole = text.find('.') == std::string::npos;
    if (raster_ || layout_.type != stored_.type ||
        (raster::is_floating(layout_.type) && looks_whole)) {
      members.emplace_back("cell_type", kCellTypeNames[static_cast<int>(layout_.type)]);
    }
    return levels_json(std::move(text));
  };
  Json cells = raster_ ? written_out() : input_record(origin_, written_out);
  members.emplace(members.begin(), "grid", std::move(cells));
  if (layout_.scale != 1) {
    members.emplace_back("scale", Json::raw(notation::level_text(layout_.scale)));
  }
  if (layout_.offset != 0) {
    members.emplace_back("offset", Json::raw(notation::level_text(layout_.offset)));
  }
  return members;
}

Json::Members Grid::files_record() const {
  const std::vector<std::filesystem::path> files = raster_files();
  const std::string own_file = files.front();
  const auto record_file = [](const std::filesystem::path& file) {
    return std::filesystem::is_directory(file) ? folder_record(file) : file_record({file});
  };
  Json::Members members{{"grid", record_file(own_file)}, {"band", options_.band.value_or(1)}};
  if (std::string dataset = origin_.path; dataset != own_file) {
    std::error_code ignored;
    if (std::filesystem::exists(dataset, ignored)) {
      dataset = std::filesystem::absolute(dataset);
    } else if (const std::size_t at = dataset.find(own_file); at != std::string::npos) {
      dataset.replace(at, own_file.size(), std::filesystem::absolute(own_file));
    }
    members.emplace_back("dataset", dataset);
  }
  if (files.size() > 1) {
    members.emplace_back("companions", Json::array_of(std::span(files).subspan(1), record_file));
  }
  return members;
}

Json levels_json(std::string text) {
  if (text.find('i') == std::string::npos) return Json::raw(std::move(text));
  std::string quoted;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    if (rest.starts_with("-inf") || (rest[0] == 'i' && !quoted.ends_with('-'))) quoted += '"';
    quoted += rest[0];
    if (rest[0] == 'f') quoted += '"';
  }
  return Json::raw(std::move(quoted));
}

Json cell_json(terrain::Cell cell) {
  return Json::raw(fmt::format("[{},{}]", cell.row, cell.column));
}

}  // namespace quintet::cli
