#pragma once

#include <cstdint>
#include <filesystem>

namespace quintet::bench {

namespace fs = std::filesystem;

inline constexpr std::uint64_t kMebibyte = 1 << 20;

/// A float32 GeoTIFF of fractal terrain, mirrored as often as it takes. This process must stay
/// small, since Linux counts its peak in that of the commands that it starts.
fs::path terrain_file(std::uint64_t side, bool deflate);

/// Requires: cells of at most 32 bits.
bool have_same_cells(const fs::path& one, const fs::path& other);

}  // namespace quintet::bench
