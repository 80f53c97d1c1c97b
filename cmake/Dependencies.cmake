# Finds the system's libraries, and sets QUINTET_ENGINES. Nothing is downloaded.
#
# The command needs them all. A project that takes Quintet in as a subdirectory gets each engine
# whose own libraries are there.

if(QUINTET_BUILD_COMMAND OR QUINTET_BUILD_PYTHON OR QUINTET_BUILD_TESTS)
  set(QUINTET_NEEDS_ALL_LAYERS ON)
  set(strictness REQUIRED)
  set(path_strictness REQUIRED)
else()
  set(strictness QUIET)
  set(path_strictness "")
endif()

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_package(fmt ${strictness})
find_package(TBB ${strictness})
find_package(GMP ${strictness})
# Highway, xxHash and utfcpp are used as headers alone: each shared library adds to every start.
# So an installed engine needs none of them.
find_path(QUINTET_HIGHWAY_INCLUDE_DIR hwy/highway.h ${path_strictness})
find_path(QUINTET_XXHASH_INCLUDE_DIR xxhash.h ${path_strictness})
find_path(QUINTET_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp ${path_strictness})

set(QUINTET_ENGINES tree)
if(fmt_FOUND AND QUINTET_HIGHWAY_INCLUDE_DIR AND QUINTET_XXHASH_INCLUDE_DIR)
  list(APPEND QUINTET_ENGINES lane)
  if(TBB_FOUND)
    list(APPEND QUINTET_ENGINES terrain puzzle)
  endif()
  if(GMP_FOUND AND QUINTET_UTFCPP_INCLUDE_DIR)
    list(APPEND QUINTET_ENGINES word)
  endif()
endif()
message(STATUS "Quintet engines whose libraries were found: ${QUINTET_ENGINES}")

if(QUINTET_BUILD_COMMAND)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  if(QUINTET_WITH_GDAL)
    find_package(GDAL CONFIG)
    if(NOT GDAL_FOUND)
      message(WARNING "GDAL was not found, so the command will not read or write rasters.")
      set(QUINTET_WITH_GDAL OFF)
    endif()
  endif()
endif()
