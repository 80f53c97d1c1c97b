#include "terrain/gis/gdal/truncation.hpp"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "quintet/error.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {
namespace {

/// Walks the header of a classic netCDF file: CDF-1, CDF-2 (64-bit offsets) or CDF-5.
class NetcdfHeader {
 public:
  explicit NetcdfHeader(VSILFILE* file) : file_(file) {}

  /// Where the last variable ends, or 0 for any other kind of file.
  std::uint64_t end_of_data() {
    constexpr std::uint64_t kMagic = ('C' << 16) | ('D' << 8) | 'F';
    if (number(3) != kMagic) return 0;
    const std::uint64_t version = number(1);
    count_bytes_ = version == 5 ? 8 : 4;
    const std::uint64_t records = count();
    std::vector<std::uint64_t> dimensions;
    each_named([&] { dimensions.push_back(count()); });
    skip_attributes();

    std::uint64_t fixed_end = 0;
    std::uint64_t first_record_end = 0;
    std::uint64_t record_bytes = 0;
    each_named([&] {
      std::uint64_t values = 1;
      bool in_records = false;
      for (std::uint64_t rank = count(); rank > 0 && readable_; --rank) {
        const std::uint64_t index = count();
        const std::uint64_t length = index < dimensions.size() ? dimensions[index] : 1;
        in_records |= length == 0;
        values *= std::max<std::uint64_t>(length, 1);
      }
      skip_attributes();
      const std::uint64_t bytes = values * value_bytes();
      count();
      std::uint64_t& end = in_records ? first_record_end : fixed_end;
      end = std::max(end, number(version == 1 ? 4 : 8) + bytes);
      // Within a record each variable is padded to 4 bytes, unless it is the only one.
      if (in_records)
        record_bytes = record_bytes == 0 ? bytes : padded(record_bytes) + padded(bytes);
    });
    constexpr std::uint64_t kRecordsUnknown = 0xFFFFFFFF;
    if (records == 0 || records >= kRecordsUnknown) return fixed_end;
    return std::max(fixed_end, first_record_end + (records - 1) * record_bytes);
  }

 private:
  static std::uint64_t padded(std::uint64_t bytes) { return (bytes + 3) / 4 * 4; }

  std::uint64_t number(int bytes) {
    std::uint64_t value = 0;
    for (std::uint8_t byte = 0; bytes > 0; --bytes, value = value << 8 | byte) {
      readable_ = readable_ && VSIFReadL(&byte, 1, 1, file_) == 1;
    }
    return readable_ ? value : 0;
  }

  std::uint64_t count() { return number(count_bytes_); }

  std::uint64_t value_bytes() {
    constexpr std::string_view kBytesByType = "111244812488";
    const std::uint64_t type = number(4);
    return type < kBytesByType.size() ? kBytesByType[type] - '0' : 1;
  }

  void skip_padded(std::uint64_t bytes) {
    readable_ = readable_ && VSIFSeekL(file_, VSIFTellL(file_) + padded(bytes), SEEK_SET) == 0;
  }

  template <class ReadRest>
  void each_named(const ReadRest& read_rest) {
    number(4);
    for (std::uint64_t left = count(); left > 0 && readable_; --left) {
      skip_padded(count());
      read_rest();
    }
  }

  void skip_attributes() {
    each_named([this] {
      const std::uint64_t bytes = value_bytes();
      skip_padded(bytes * count());
    });
  }

  VSILFILE* file_;
  int count_bytes_ = 4;
  bool readable_ = true;
};

std::uint64_t envi_end_of_data(GDALDatasetH dataset) {
  const auto field = [dataset](const char* key) -> std::uint64_t {
    const char* const text = GDALGetMetadataItem(dataset, key, "ENVI");
    return text != nullptr ? CPLAtoGIntBig(text) : 0;
  };
  return field("file_compression") != 0 ? 0 : field("header_offset") + bytes_of_cells(dataset);
}

/// Where a PCIDSK file's cells end, unless they are in tiles. Its header gives their first block,
/// from 1, and their count of blocks, in 16 digits each.
std::uint64_t pcidsk_end_of_data(VSILFILE* file) {
  constexpr std::uint64_t kBlockBytes = 512;
  constexpr int kDigits = 16;
  constexpr int kFirstBlockAt = 304;
  std::array<char, kBlockBytes> head{};
  if (VSIFReadL(head.data(), head.size(), 1, file) != 1) return 0;
  const std::uint64_t first = CPLScanUIntBig(&head[kFirstBlockAt], kDigits);
  const std::uint64_t count = CPLScanUIntBig(&head[kFirstBlockAt + kDigits], kDigits);
  return count == 0 ? 0 : (first - 1 + count) * kBlockBytes;
}

/// 0 for the formats in which GDAL notices a cut by itself.
std::uint64_t promised_length(GDALDatasetH dataset, VSILFILE* file) {
  constexpr std::uint64_t kPcrasterHeaderBytes = 256;
  const std::string_view driver = driver_name(dataset);
  if (driver == "ENVI") return envi_end_of_data(dataset);
  if (driver == "netCDF") return NetcdfHeader(file).end_of_data();
  if (driver == "PCIDSK") return pcidsk_end_of_data(file);
  if (driver == "PCRaster") return kPcrasterHeaderBytes + bytes_of_cells(dataset);
  return 0;
}

}  // namespace

std::uint64_t bytes_of_cells(GDALDatasetH dataset) {
  if (GDALGetRasterCount(dataset) == 0) return 0;
  const std::uint64_t cell_bytes =
      GDALGetDataTypeSizeBytes(GDALGetRasterDataType(GDALGetRasterBand(dataset, 1)));
  return cell_bytes * GDALGetRasterCount(dataset) * GDALGetRasterXSize(dataset) *
         GDALGetRasterYSize(dataset);
}

void require_untruncated(GDALDatasetH dataset, const std::string& path) {
  const File file(VSIFOpenL(path.c_str(), "rb"));
  if (!file) return;
  const std::uint64_t promised = promised_length(dataset, file.get());
  if (promised > 0 && VSIFSeekL(file.get(), 0, SEEK_END) == 0 && VSIFTellL(file.get()) < promised) {
    throw IoError(fmt::format("'{}' is cut short: it has {} bytes, and its header promises {}",
                              path, VSIFTellL(file.get()), promised));
  }
}

void require_readable_sidecar(const std::string& path) {
  if (!path.ends_with(".aux.xml") || CPLXMLTreeCloser(CPLParseXMLFile(path.c_str()))) return;
  throw IoError(
      fmt::format("'{}' is cut short or damaged; restore it, or delete it if the "
                  "raster needs no nodata value, scale or place from it",
                  path));
}

}  // namespace quintet::raster::gdal
