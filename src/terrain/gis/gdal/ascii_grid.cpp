#include "terrain/gis/gdal/ascii_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string_view>

#include "quintet/error.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::raster::gdal {
namespace {

/// The words of a file, parted by white space.
class Tokens {
 public:
  explicit Tokens(VSILFILE* file) : file_(file) { seek(0); }

  /// The next word, or "" at the end. One too long to be a number is cut.
  std::string_view next() {
    constexpr std::size_t kLongest = 400;
    int byte = take();
    for (; byte >= 0 && byte <= ' '; byte = take()) line_ += byte == '\n' ? 1 : 0;
    start_ = buffer_start_ + at_ - 1;
    word_.clear();
    for (; byte > ' '; byte = take()) {
      word_ += static_cast<char>(byte);
      if (word_.size() == kLongest) return word_.replace(20, kLongest, "...");
    }
    if (byte >= 0) --at_;
    return word_;
  }

  void seek(std::uint64_t offset) {
    if (offset >= buffer_start_ && offset < buffer_start_ + filled_) {
      at_ = offset - buffer_start_;
      return;
    }
    buffer_start_ = offset;
    at_ = filled_ = 0;
    VSIFSeekL(file_, offset, SEEK_SET);
  }

  [[nodiscard]] std::uint64_t start() const { return start_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  int take() {
    if (at_ == filled_) {
      buffer_start_ += filled_;
      at_ = 0;
      filled_ = VSIFReadL(buffer_.data(), 1, buffer_.size(), file_);
      if (filled_ == 0) return -1;
    }
    return buffer_[at_++];
  }

  VSILFILE* file_;
  std::array<std::uint8_t, 16384> buffer_{};
  std::uint64_t buffer_start_ = 0;
  std::size_t at_ = 0;
  std::size_t filled_ = 0;
  std::string word_;
  std::uint64_t start_ = 0;
  std::uint64_t line_ = 1;
};

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices, [word](std::string_view choice) {
    return std::ranges::equal(word, choice, {},
                              [](char c) { return c >= 'A' && c <= 'Z' ? c | 0x20 : c; });
  });
}

template <class T>
std::optional<T> parse_exactly(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return value;
}

/// Takes a decimal comma too, as ArcGIS writes in many countries.
std::optional<double> parse_decimal(std::string_view word) {
  if (const auto value = parse_exactly<double>(word)) return value;
  if (is_one_of(word, {"null", "*", "na"})) return std::numeric_limits<double>::quiet_NaN();
  std::string with_point(word);
  std::ranges::replace(with_point, ',', '.');
  return parse_exactly<double>(with_point);
}

/// Reads the header into `header`, and returns the first cell's word.
std::string_view pass_header(Tokens& tokens, const std::string& name, AsciiHeader& header) {
  for (double cells = 1;;) {
    const std::string_view word = tokens.next();
    const std::string_view key = word.substr(0, word.find(':'));
    const bool names_nodata =
        is_one_of(key, {"nodata_value"}) || (key != word && is_one_of(key, {"null"}));
    if (!names_nodata && !is_one_of(key, {"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter",
                                          "yllcenter", "cellsize", "dx", "dy", "north", "south",
                                          "east", "west", "rows", "cols", "type", "multiplier"})) {
      return word;
    }
    const bool is_side = is_one_of(key, {"ncols", "nrows", "cols", "rows"});
    const bool is_grass = key != word;  // Its values may be words, or degrees and minutes.
    const bool is_multiplier = is_one_of(key, {"multiplier"});
    const std::string_view value =
        word.size() > key.size() + 1 ? word.substr(key.size() + 1) : tokens.next();
    if ((!is_grass || is_multiplier) && !parse_decimal(value)) {
      throw InputError(fmt::format("'{}', line {}: '{}' in the header is not a number", name,
                                   tokens.line(), value));
    }
    const double side = is_side ? parse_decimal(value).value_or(1) : 1;
    if (side != std::floor(side)) {
      throw InputError(fmt::format("'{}', line {}: '{}' in the header is not a whole number", name,
                                   tokens.line(), value));
    }
    require_side_in_range(name, side);
    cells *= side;
    if (cells > kMaxCells) {
      throw LimitError(
          fmt::format("'{}' claims {:.0f} cells; the limit is {}", name, cells, kMaxCells));
    }
    if (is_multiplier) header.multiplier = parse_decimal(value).value_or(1);
    if (!names_nodata) continue;
    header.nodata = parse_decimal(value);
    if (const auto whole = parse_exactly<std::int64_t>(value)) header.nodata = *whole;
    if (!header.nodata) header.null_word = value;
  }
}

std::optional<double> parse_cell(std::string_view word, const AsciiHeader& header) {
  const bool is_null = !word.empty() && word == header.null_word;
  return is_null ? std::numeric_limits<double>::quiet_NaN() : parse_decimal(word);
}

CellType widened(CellType type, std::string_view word) {
  const auto whole = parse_exactly<std::int64_t>(word);
  if (!whole) return CellType::float64;
  return *whole == static_cast<std::int32_t>(*whole) ? type : CellType::int64;
}

}  // namespace

bool is_ascii_grid(GDALDatasetH dataset) {
  return driver_name(dataset) == "AAIGrid" || driver_name(dataset) == "GRASSASCIIGrid";
}

void check_ascii_header(const std::string& name) {
  const File file(VSIFOpenL(name.c_str(), "rb"));
  if (!file) return;
  Tokens tokens(file.get());
  AsciiHeader header;
  pass_header(tokens, name, header);
}

AsciiGrid::AsciiGrid(GDALDatasetH dataset)
    : name_(GDALGetDescription(dataset)),
      file_(VSIFOpenL(name_.c_str(), "rb")),
      columns_(GDALGetRasterXSize(dataset)) {
  if (!file_) throw IoError(fmt::format("cannot read '{}'", name_));
  const std::uint64_t rows = GDALGetRasterYSize(dataset);
  Tokens tokens(file_.get());
  std::uint64_t count = 0;
  for (auto word = pass_header(tokens, name_, header_); !word.empty();
       word = tokens.next(), ++count) {
    if (!parse_cell(word, header_)) {
      throw InputError(fmt::format("'{}', line {}: '{}' is not a number, at cell [{}, {}]", name_,
                                   tokens.line(), word, count / columns_, count % columns_));
    }
    if (type_ != CellType::float64) type_ = widened(type_, word);
    if (count % kCellsPerOffset == 0) offsets_.push_back(tokens.start());
  }
  if (count != rows * columns_) {
    throw InputError(fmt::format(
        "'{}' has {} cells, but its header promises {} rows of {}, which is {}{}", name_, count,
        rows, columns_, rows * columns_, count < rows * columns_ ? "; it may be cut short" : ""));
  }
}

void AsciiGrid::require_gdal_reads_it() const {
  if (header_.multiplier == 1 && header_.null_word.empty()) return;
  throw InputError(fmt::format(
      "'{}' has a multiplier or a word for null, which a mosaic would ignore; name it alone",
      name_));
}

void AsciiGrid::read(const Window& window, void* cells) {
  Tokens tokens(file_.get());
  std::uint64_t next_cell = std::numeric_limits<std::uint64_t>::max();
  std::size_t filled = 0;
  for (std::size_t row = window.origin.row; row < window.origin.row + window.shape.rows; ++row) {
    const std::uint64_t first = std::uint64_t{row} * columns_ + window.origin.column;
    if (next_cell > first || first - next_cell >= kCellsPerOffset) {
      tokens.seek(offsets_[first / kCellsPerOffset]);
      next_cell = first - first % kCellsPerOffset;
    }
    for (; next_cell < first; ++next_cell) tokens.next();
    for (; next_cell < first + window.shape.columns; ++next_cell, ++filled) {
      const auto store = [&]<class T>(std::optional<T> value) {
        if (!value) throw IoError(fmt::format("'{}' changed while it was read", name_));
        static_cast<T*>(cells)[filled] = *value;
      };
      if (type_ == CellType::int32) store(parse_exactly<std::int32_t>(tokens.next()));
      if (type_ == CellType::int64) store(parse_exactly<std::int64_t>(tokens.next()));
      if (type_ == CellType::float64) store(parse_cell(tokens.next(), header_));
    }
  }
}

}  // namespace quintet::raster::gdal
