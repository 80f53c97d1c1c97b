# Cairo and its fonts are slow to load, so they sit in a module that only a picture opens.
find_path(QUINTET_CAIRO_INCLUDE_DIR cairo.h PATH_SUFFIXES cairo)
find_library(QUINTET_CAIRO_LIBRARY cairo)
if(NOT QUINTET_CAIRO_INCLUDE_DIR OR NOT QUINTET_CAIRO_LIBRARY)
  message(WARNING "Cairo was not found, so large maps can be drawn only as .html pages.")
  return()
endif()

add_library(quintet_cairo MODULE)
quintet_sources(quintet_cairo *.cpp)
quintet_strict(quintet_cairo)
target_include_directories(quintet_cairo SYSTEM PRIVATE ${QUINTET_CAIRO_INCLUDE_DIR})
target_link_libraries(quintet_cairo PRIVATE ${QUINTET_CAIRO_LIBRARY})
set_target_properties(quintet_cairo PROPERTIES OUTPUT_NAME cairo PREFIX quintet-
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/quintet)
add_dependencies(quintet_terrain_picture quintet_cairo)
