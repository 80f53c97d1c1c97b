# The layers, lowest first. Each links only what stands above it in this file.

quintet_library(tree tree)
if(lane IN_LIST QUINTET_ENGINES)
  quintet_library(core core PRIVATE fmt::fmt)
  quintet_library(lane lane PRIVATE quintet::core fmt::fmt)
endif()
if(terrain IN_LIST QUINTET_ENGINES)
  quintet_library(terrain terrain PRIVATE quintet::core fmt::fmt TBB::tbb)
  quintet_library(puzzle puzzle PRIVATE quintet::core fmt::fmt TBB::tbb)
  # Its many short loops over a node's columns run about a tenth faster unrolled.
  set_source_files_properties(puzzle/block_search_simd.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:-funroll-loops>)
endif()
if(word IN_LIST QUINTET_ENGINES)
  quintet_library(word word PUBLIC GMP::gmpxx PRIVATE quintet::core fmt::fmt)
endif()

if(NOT QUINTET_NEEDS_ALL_LAYERS)
  return()
endif()

quintet_library(notation notation PUBLIC quintet::core fmt::fmt)
quintet_library(check check PUBLIC fmt::fmt)
quintet_library(picture picture PUBLIC quintet::notation)
foreach(engine IN LISTS QUINTET_ENGINES)
  quintet_library(notation_${engine} notation/${engine} PUBLIC quintet::notation quintet::${engine})
  quintet_library(check_${engine} check/${engine} PUBLIC quintet::check)
  quintet_library(picture_${engine} picture/${engine}
    PUBLIC quintet::picture quintet::notation_${engine})
endforeach()
target_link_libraries(quintet_check_word INTERFACE GMP::gmpxx)
list(TRANSFORM QUINTET_ENGINES PREPEND quintet::check_ OUTPUT_VARIABLE references)
quintet_library(check_contest check/contest PUBLIC quintet::check PRIVATE ${references})

if(QUINTET_BUILD_COMMAND)
  add_subdirectory(raster)
  add_subdirectory(cli)
endif()
