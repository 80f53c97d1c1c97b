quintet_benchmark(terrain_hollows quintet::terrain quintet::check_terrain)
target_sources(bench_terrain_hollows PRIVATE ../engine/heap_meter.cpp ../engine/smooth_terrain.cpp)

# RichDEM is under the GPL, so only this optional program uses it.
if(EXISTS ${QUINTET_RICHDEM_DIR}/include/richdem/depressions/fill_spill_merge.hpp)
  file(CREATE_LINK ${QUINTET_RICHDEM_DIR}/include/richdem ${CMAKE_CURRENT_BINARY_DIR}/richdem SYMBOLIC)
  target_include_directories(bench_terrain_hollows SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(bench_terrain_hollows PRIVATE QUINTET_HAS_RICHDEM RICHDEM_NO_PROGRESS NDEBUG)
endif()
