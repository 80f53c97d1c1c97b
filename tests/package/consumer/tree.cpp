#include <quintet/ordered_set.hpp>

int main() {
  quintet::ordered_set<int> low{4, 2, 6, 1, 3, 5, 7};
  const auto high = low.split(2);
  return low.size() == 2 && *high.nth(0) == 3 ? 0 : 1;
}
