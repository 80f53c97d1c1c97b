# This library knows no GDAL. It loads the module below when a raster is first opened, since
# linking GDAL would add some 50 ms to every start of the command.
quintet_library(terrain_gis . EXCEPT ^gdal/ PUBLIC quintet::terrain_study PRIVATE ${CMAKE_DL_LIBS})

if(QUINTET_WITH_GDAL)
  target_compile_definitions(quintet_terrain_gis PRIVATE QUINTET_WITH_GDAL)

  find_package(TIFF 4.5 REQUIRED)
  find_path(QUINTET_ISAL_INCLUDE_DIR isa-l/igzip_lib.h REQUIRED)
  find_library(QUINTET_ISAL_LIBRARY isal REQUIRED)
  find_path(QUINTET_LIBDEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
  find_library(QUINTET_LIBDEFLATE_LIBRARY deflate REQUIRED)

  add_library(quintet_gdal MODULE)
  quintet_sources(quintet_gdal gdal/*.cpp)
  quintet_strict(quintet_gdal)
  target_link_libraries(quintet_gdal PRIVATE quintet::terrain_study GDAL::GDAL TBB::tbb
    TIFF::TIFF ${QUINTET_ISAL_LIBRARY} ${QUINTET_LIBDEFLATE_LIBRARY})
  target_include_directories(quintet_gdal SYSTEM PRIVATE
    ${QUINTET_ISAL_INCLUDE_DIR} ${QUINTET_LIBDEFLATE_INCLUDE_DIR})
  set_target_properties(quintet_gdal PROPERTIES
    OUTPUT_NAME gdal PREFIX quintet- LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/quintet)
  add_dependencies(quintet_terrain_gis quintet_gdal)
endif()
