#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace quintet::notation {

/// The bytes in a size such as `512M`, `1.5G` or `2GiB`. K, M, G and T are powers of 1024.
/// Throws: InputError.
std::uint64_t read_size(std::string_view text);

/// A size as `read_size` reads it, rounded up to whole mebibytes.
std::string size_text(std::uint64_t bytes);

}  // namespace quintet::notation
