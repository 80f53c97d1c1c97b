# Finds the system's libraries. Nothing is downloaded.

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

# Highway and xxHash are used as headers alone: each shared library adds to every start.
find_path(QUINTET_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(QUINTET_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_package(GMP REQUIRED)

if(QUINTET_BUILD_COMMAND)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  if(QUINTET_WITH_GDAL)
    find_package(GDAL CONFIG REQUIRED)
  endif()
endif()
