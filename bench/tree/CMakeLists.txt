find_package(absl REQUIRED)
quintet_benchmark(tree quintet::tree absl::btree)
