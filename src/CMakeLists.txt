# One library for each folder, lowest first. docs/architecture.md says which may use which.

quintet_library(tree tree/engine)
if(lane IN_LIST QUINTET_ENGINES)
  quintet_library(core common/core PRIVATE fmt::fmt)
  quintet_library(lane lane/engine PRIVATE quintet::core fmt::fmt)
endif()
if(terrain IN_LIST QUINTET_ENGINES)
  quintet_library(terrain terrain/engine PRIVATE quintet::core fmt::fmt TBB::tbb)
  quintet_library(puzzle puzzle/engine PRIVATE quintet::core fmt::fmt TBB::tbb)
  # Its many short loops over a node's columns run about a tenth faster unrolled.
  set_source_files_properties(puzzle/engine/optimal/block_search_simd.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:-funroll-loops>)
endif()
if(word IN_LIST QUINTET_ENGINES)
  quintet_library(word word/engine PUBLIC GMP::gmpxx PRIVATE quintet::core fmt::fmt)
endif()

if(NOT QUINTET_NEEDS_ALL_LAYERS)
  return()
endif()

find_package(Iconv REQUIRED)
quintet_library(common_text common/text PUBLIC quintet::core fmt::fmt PRIVATE Iconv::Iconv)
quintet_library(common_picture common/picture PUBLIC quintet::common_text)
quintet_embed(quintet_common_picture common/picture/web_files.cpp.in */picture/web/*)
quintet_library(terrain_study terrain/study PUBLIC quintet::terrain quintet::common_text
  PRIVATE TBB::tbb)
foreach(problem IN LISTS QUINTET_ENGINES)
  quintet_library(${problem}_text ${problem}/text PUBLIC quintet::common_text quintet::${problem})
  quintet_library(${problem}_picture ${problem}/picture EXCEPT ^cairo/
    PUBLIC quintet::common_picture quintet::${problem}_text)
  quintet_library(check_${problem} check/${problem} PUBLIC fmt::fmt)
endforeach()
target_link_libraries(quintet_terrain_text PUBLIC quintet::terrain_study)
target_link_libraries(quintet_terrain_picture PRIVATE ${CMAKE_DL_LIBS})
add_subdirectory(terrain/picture/cairo)
target_link_libraries(quintet_check_word INTERFACE GMP::gmpxx)
list(TRANSFORM QUINTET_ENGINES PREPEND quintet::check_ OUTPUT_VARIABLE references)
quintet_library(check_contest check/contest PUBLIC fmt::fmt PRIVATE ${references})
quintet_library(teach_generate teach/generate
  PUBLIC quintet::puzzle PRIVATE quintet::common_text quintet::check_contest ${references})

if(NOT QUINTET_BUILD_COMMAND)
  return()
endif()

quintet_front_end(common_command common/command
  PUBLIC quintet::common_picture nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
foreach(problem IN LISTS QUINTET_ENGINES)
  quintet_front_end(${problem}_command ${problem}/command
    PUBLIC quintet::common_command PRIVATE quintet::${problem}_picture quintet::check_${problem})
endforeach()
target_link_libraries(quintet_lane_command PRIVATE TBB::tbb)
add_subdirectory(terrain/gis)
target_link_libraries(quintet_terrain_command PRIVATE quintet::terrain_gis)
add_subdirectory(teach)
add_subdirectory(app)
