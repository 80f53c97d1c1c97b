cmake_minimum_required(VERSION 3.25)
project(quintet VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Five classic problems, solved exactly and at real size")

option(QUINTET_BUILD_COMMAND "Build the quintet command" ${PROJECT_IS_TOP_LEVEL})
option(QUINTET_WITH_GDAL "Let the command read and write rasters" ON)
option(QUINTET_BUILD_TESTS "Build the tests" OFF)
option(QUINTET_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(QUINTET_WARNINGS_AS_ERRORS "Fail the build on a warning in src/" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
if(QUINTET_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(QUINTET_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
