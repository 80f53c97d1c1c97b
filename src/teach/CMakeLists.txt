quintet_front_end(teach . EXCEPT ^generate/
  PUBLIC quintet::common_command PRIVATE quintet::teach_generate quintet::check_contest TBB::tbb)

file(GLOB embedded CONFIGURE_DEPENDS judge/drivers/*.* ${PROJECT_SOURCE_DIR}/docs/lessons/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded})
set(entries "")
foreach(path IN LISTS embedded)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
configure_file(embedded.cpp.in embedded.cpp @ONLY)
target_sources(quintet_teach PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
# Then a change to a lesson or a driver compiles nothing else.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
