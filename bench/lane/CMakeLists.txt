quintet_benchmark(lane quintet::lane quintet::check_lane quintet::core)
