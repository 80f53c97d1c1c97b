if(QUINTET_BUILD_COMMAND AND QUINTET_WITH_GDAL)
  quintet_benchmark(raster quintet::raster quintet::check_terrain)
  add_dependencies(bench_raster quintet)
endif()
