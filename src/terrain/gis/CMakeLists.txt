# quintet::raster knows no GDAL. It loads the module below when a raster is first opened, since
# linking GDAL would add some 50 ms to every start of the command.
quintet_library(raster . PUBLIC quintet::core quintet::terrain PRIVATE fmt::fmt ${CMAKE_DL_LIBS})

if(QUINTET_WITH_GDAL)
  target_compile_definitions(quintet_raster PRIVATE QUINTET_WITH_GDAL)

  add_library(quintet_gdal MODULE)
  quintet_sources(quintet_gdal gdal/*.cpp)
  quintet_strict(quintet_gdal)
  target_link_libraries(quintet_gdal PRIVATE quintet::terrain GDAL::GDAL fmt::fmt)
  set_target_properties(quintet_gdal PROPERTIES
    OUTPUT_NAME gdal PREFIX quintet- LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/quintet)
  add_dependencies(quintet_raster quintet_gdal)
endif()
