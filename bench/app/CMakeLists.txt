quintet_benchmark(app)

add_executable(empty_program)
quintet_sources(empty_program empty/main.cpp)
add_dependencies(bench_app empty_program quintet)
target_compile_definitions(bench_app PRIVATE EMPTY_PROGRAM="$<TARGET_FILE:empty_program>")
