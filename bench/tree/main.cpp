#include "tree/workload.hpp"

int main(int argc, char** argv) {
  using namespace quintet::bench;
  return run_sections(
      argc, argv,
      {{"random", [] { compare_basics(KeyKind::kRandom, kMillion); }},
       {"sorted", [] { compare_basics(KeyKind::kSorted, kMillion); }},
       {"strings", [] { compare_basics(KeyKind::kStrings, kMillion); }},
       {"multiset", compare_multisets},
       {"order", [] { compare_order_operations(kMillion); }},
       {"scaling", measure_scaling},
       {"union", compare_unions},
       {"random-10m", [] { compare_basics(KeyKind::kRandom, 10 * kMillion); }, true},
       {"absl-10m", [] { compare_basics(KeyKind::kRandom, 10 * kMillion, Peers::kAbslOnly); },
        true},
       {"order-10m", [] { compare_order_operations(10 * kMillion); }, true}});
}
