#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace quintet::raster {

inline constexpr std::string_view kLocalOnly =
    "Quintet never opens a network connection; download the data and name the local file";

/// Whether a URL stands anywhere in `name`, as in NETCDF:"https://host/file":z.
inline bool holds_url(std::string_view name) {
  constexpr std::array<std::string_view, 10> kSchemes = {
      "http://", "https://", "HTTP://", "HTTPS://", "ftp://",
      "s3://",   "gs://",    "az://",   "dods://",  "dap4://"};
  return std::ranges::any_of(kSchemes, [name](std::string_view scheme) {
    return name.find(scheme) != std::string_view::npos;
  });
}

/// Has the kernel deny this process any new socket, for good. The GDAL module refuses every
/// network source that it knows, with a message; this covers those that a later GDAL, a plugin or
/// one of their hundred libraries may add. Does nothing where the kernel has no seccomp.
void forbid_sockets();

}  // namespace quintet::raster
