find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# NOMINSIZE: the tree engine is all in headers, and so is compiled here.
nanobind_add_module(quintet_python NB_STATIC NOMINSIZE NB_SUPPRESS_WARNINGS)
quintet_sources(quintet_python bindings/*.cpp)
quintet_strict(quintet_python)
target_compile_definitions(quintet_python PRIVATE QUINTET_VERSION="${PROJECT_VERSION}")
target_link_libraries(quintet_python PRIVATE quintet::terrain_picture quintet::puzzle_picture
  quintet::lane_picture quintet::tree_picture quintet::word_picture quintet::teach_generate)
target_link_options(quintet_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
set_target_properties(quintet_python PROPERTIES
  OUTPUT_NAME _core
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/quintet
  INSTALL_RPATH_USE_LINK_PATH ON)

if(SKBUILD)
  install(TARGETS quintet_python LIBRARY DESTINATION quintet)
  if(TARGET quintet_cairo)
    install(TARGETS quintet_cairo LIBRARY DESTINATION quintet)
  endif()
else()
  # With links to the sources beside the extension, this build folder serves as a PYTHONPATH.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/quintet)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} quintet/*.py)
  foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${module}
      SYMBOLIC)
  endforeach()
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/lib/quintet/quintet-cairo.so
    ${CMAKE_CURRENT_BINARY_DIR}/quintet/quintet-cairo.so SYMBOLIC)
endif()
