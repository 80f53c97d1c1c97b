find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(quintet_test_support STATIC)
quintet_sources(quintet_test_support support/*.cpp)
target_include_directories(quintet_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(quintet_test_support
  PRIVATE QUINTET_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
target_link_libraries(quintet_test_support
  PUBLIC GTest::gtest GTest::gmock rapidcheck quintet::core quintet::check fmt::fmt)

set(QUINTET_CLI_TESTS * CACHE STRING "Which files of tests/cli to build, as a pattern")

# Makes the program test_<name> from the .cpp files of one folder.
function(quintet_test name folder)
  set(patterns ${folder}/*.cpp)
  if(name STREQUAL cli)
    set(patterns cli/harness.cpp cli/${QUINTET_CLI_TESTS}.cpp)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  if(NOT sources)
    return()
  endif()
  add_executable(test_${name})
  quintet_sources(test_${name} ${patterns})
  # Tests spend more time in the compiler than running; those that run the command, and
  # sanitized ones, far more.
  if(name MATCHES "cli|raster|notation|core" OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_compile_options(test_${name} PRIVATE -O0)
  else()
    target_compile_options(test_${name} PRIVATE -O1)
  endif()
  target_link_libraries(test_${name} PRIVATE quintet_test_support ${ARGN})
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

quintet_test(core core TBB::tbb)
quintet_test(notation notation quintet::notation)
quintet_test(contest contest quintet::check_contest)
foreach(engine IN LISTS QUINTET_ENGINES)
  quintet_test(${engine} ${engine} quintet::notation_${engine} quintet::check_${engine})
endforeach()

if(QUINTET_BUILD_COMMAND)
  include(docs_examples.cmake)
  list(TRANSFORM QUINTET_ENGINES PREPEND quintet::check_ OUTPUT_VARIABLE references)
  quintet_test(cli cli nlohmann_json::nlohmann_json ${references})
  add_dependencies(test_cli quintet)
  set_source_files_properties(cli/harness.cpp PROPERTIES COMPILE_DEFINITIONS
    "QUINTET_COMMAND=\"$<TARGET_FILE:quintet>\";QUINTET_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
endif()

if(QUINTET_BUILD_COMMAND AND QUINTET_WITH_GDAL)
  quintet_test(raster raster
    quintet::raster quintet::check_terrain GDAL::GDAL nlohmann_json::nlohmann_json)
  target_sources(test_raster PRIVATE cli/harness.cpp)
  add_dependencies(test_raster quintet)
endif()

file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/released released/*/program.cpp)
foreach(program IN LISTS releases)
  cmake_path(GET program PARENT_PATH release)
  add_executable(test_released_${release} released/${program})
  target_compile_options(test_released_${release} PRIVATE -O0)
  list(TRANSFORM QUINTET_ENGINES PREPEND quintet:: OUTPUT_VARIABLE engines)
  target_link_libraries(test_released_${release} PRIVATE ${engines})
  add_test(NAME released.${release} COMMAND test_released_${release})
endforeach()
