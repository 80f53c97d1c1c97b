quintet_benchmark(puzzle_optimal quintet::puzzle quintet::check_puzzle quintet::core TBB::tbb)
target_sources(bench_puzzle_optimal PRIVATE ../cases.cpp)

# The baseline ranks positions by counting bits, and must not be slowed by doing so in software.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(baseline_search.cpp baseline_tables.cpp
    PROPERTIES COMPILE_OPTIONS -mpopcnt SKIP_UNITY_BUILD_INCLUSION ON)
endif()
