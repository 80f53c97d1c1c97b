if(QUINTET_BUILD_COMMAND AND QUINTET_WITH_GDAL)
  quintet_benchmark(terrain_drain quintet::terrain_gis quintet::check_terrain)
  target_sources(bench_terrain_drain PRIVATE
    ../engine/heap_meter.cpp ../engine/smooth_terrain.cpp ../gis/files.cpp)
  target_compile_definitions(bench_terrain_drain PRIVATE
    QUINTET_PEERS_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/peers.py")
  add_dependencies(bench_terrain_drain quintet)
endif()
