quintet_benchmark(python quintet::terrain quintet::check_terrain)
