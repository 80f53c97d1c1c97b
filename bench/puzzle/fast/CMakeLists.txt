quintet_benchmark(puzzle_fast quintet::puzzle quintet::check_puzzle)
target_sources(bench_puzzle_fast PRIVATE ../cases.cpp)
