#include "common/text/sizes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/text/encoding.hpp"
#include "common/text/numbers.hpp"
#include "common/text/text.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {

std::uint64_t read_size(std::string_view text) {
  const std::string_view size = trim(text);
  const std::size_t digits = std::ranges::find_if(size, is_letter) - size.begin();
  std::string_view unit = size.substr(digits);
  int power = 0;
  for (int i = 0; i < 4 && power == 0; ++i) {
    if (take_prefix(unit, std::string_view("KMGT").substr(i, 1))) power = i + 1;
  }
  if (power > 0) take_prefix(unit, "i");
  take_prefix(unit, "B");
  const double bytes = std::ldexp(parse_real(trim(size.substr(0, digits))).value_or(0), 10 * power);
  if (!unit.empty() || bytes < 1 || bytes >= 0x1p63) {
    throw InputError(fmt::format("{} is not a size; write one such as 512M or 4G", quote(text)));
  }
  return static_cast<std::uint64_t>(bytes);
}

std::string size_text(std::uint64_t bytes) {
  constexpr std::uint64_t kMebibyte = 1 << 20;
  return fmt::format("{}M", bytes / kMebibyte + (bytes % kMebibyte != 0 ? 1 : 0));
}

}  // namespace quintet::notation
