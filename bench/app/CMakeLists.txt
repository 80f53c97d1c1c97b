quintet_benchmark(startup)

add_executable(empty_program)
quintet_sources(empty_program empty/main.cpp)
add_dependencies(bench_startup empty_program quintet)
target_compile_definitions(bench_startup PRIVATE EMPTY_PROGRAM="$<TARGET_FILE:empty_program>")
