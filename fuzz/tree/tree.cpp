#include "support/target.hpp"
#include "tree/text/level_order.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  using namespace notation;
  const auto values = split_fields(Text(bytes), kSplitFields);
  const tree::Tree whole(read_level_order(values[0]));
  const tree::Tree low = tree::split(whole, read_split_target(values[1])).low;
  require_round_trip([&] {
    return tree::Tree(read_level_order(Text(level_order_text(low)))).level_order() ==
           low.level_order();
  });
}
