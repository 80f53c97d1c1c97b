quintet_benchmark(terrain_engine quintet::terrain quintet::check_terrain)

# RichDEM is under the GPL, so only this optional program uses it.
set(QUINTET_RICHDEM_DIR ${PROJECT_BINARY_DIR}/richdem CACHE PATH
  "The prefix where conda-forge's richdem is installed")
if(EXISTS ${QUINTET_RICHDEM_DIR}/include/richdem/depressions/Wei2018.hpp)
  # Only its own folder: the prefix holds other versions of libraries that the project uses.
  file(CREATE_LINK ${QUINTET_RICHDEM_DIR}/include/richdem ${CMAKE_CURRENT_BINARY_DIR}/richdem SYMBOLIC)
  target_include_directories(bench_terrain_engine SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(bench_terrain_engine PRIVATE QUINTET_HAS_RICHDEM)
endif()
