#include "terrain/text/pairs.hpp"

#include "common/text/sizes.hpp"
#include "support/target.hpp"
#include "terrain/study/levels.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  using namespace notation;
  attempt([&] { read_source(bytes); });
  attempt([&] { read_size(bytes); });
  attempt([&] { parse_level(bytes); });
  const Text text(bytes);
  for (const GivenPair& pair : read_pairs(text, ignore_warning)) {
    require_round_trip([&] { return read_point(point_text(pair.from)) == pair.from; });
  }
}
