# This library knows no GDAL. It loads the module below when a raster is first opened, since
# linking GDAL would add some 50 ms to every start of the command.
quintet_library(terrain_gis . EXCEPT ^gdal/ PUBLIC quintet::terrain_study PRIVATE ${CMAKE_DL_LIBS})

if(QUINTET_WITH_GDAL)
  target_compile_definitions(quintet_terrain_gis PRIVATE QUINTET_WITH_GDAL)

  add_library(quintet_gdal MODULE)
  quintet_sources(quintet_gdal gdal/*.cpp)
  quintet_strict(quintet_gdal)
  target_link_libraries(quintet_gdal PRIVATE quintet::terrain_study GDAL::GDAL)
  set_target_properties(quintet_gdal PROPERTIES
    OUTPUT_NAME gdal PREFIX quintet- LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/quintet)
  add_dependencies(quintet_terrain_gis quintet_gdal)
endif()
