if(QUINTET_BUILD_COMMAND AND QUINTET_WITH_GDAL)
  quintet_benchmark(terrain_gis quintet::terrain_gis quintet::check_terrain)
  add_dependencies(bench_terrain_gis quintet)
endif()
