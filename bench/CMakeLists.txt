find_package(benchmark REQUIRED)

add_library(quintet_bench_support STATIC)
quintet_sources(quintet_bench_support support/*.cpp
  ../tests/support/process.cpp ../tests/support/scratch_folder.cpp)
target_include_directories(quintet_bench_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR})
target_link_libraries(quintet_bench_support PUBLIC benchmark::benchmark fmt::fmt)

# Makes the program bench_<name> from the .cpp files of the calling folder.
function(quintet_benchmark name)
  add_executable(bench_${name})
  quintet_sources(bench_${name} *.cpp)
  target_link_libraries(bench_${name} PRIVATE quintet_bench_support ${ARGN})
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
