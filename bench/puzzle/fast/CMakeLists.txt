quintet_benchmark(puzzle_fast quintet::puzzle quintet::check_puzzle)
