find_package(GTest REQUIRED)
include(GoogleTest)

add_library(quintet_test_support STATIC)
quintet_sources(quintet_test_support support/files.cpp support/main.cpp support/process.cpp
  support/scratch_folder.cpp)
target_include_directories(quintet_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(support/main.cpp PROPERTIES
  COMPILE_DEFINITIONS QUINTET_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
target_link_libraries(quintet_test_support
  PUBLIC GTest::gtest GTest::gmock quintet::core fmt::fmt)

# Most tests are compiled alike, and share its precompiled headers.
target_compile_options(quintet_test_support PRIVATE -O0)
target_precompile_headers(quintet_test_support PRIVATE <gmock/gmock.h> <fmt/format.h> <filesystem>
  <fstream> <random> <ranges> $<$<BOOL:${QUINTET_BUILD_COMMAND}>:<nlohmann/json.hpp$<ANGLE-R>>)

# Makes the program test_<name> from the .cpp files in FOLDERS. Tests spend more time in the
# compiler than running, so only those of the engines ask to be OPTIMISED.
function(quintet_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg OPTIMISED "" "FOLDERS;LINK")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  add_executable(test_${name})
  quintet_sources(test_${name} ${arg_FOLDERS})
  if(arg_OPTIMISED AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_compile_options(test_${name} PRIVATE -O1)
  else()
    target_compile_options(test_${name} PRIVATE -O0)
    target_precompile_headers(test_${name} REUSE_FROM quintet_test_support)
  endif()
  target_link_libraries(test_${name} PRIVATE quintet_test_support ${arg_LINK})
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

quintet_test(common FOLDERS common/core common/text LINK quintet::common_text TBB::tbb)
quintet_test(check OPTIMISED FOLDERS check LINK quintet::check_contest)
foreach(problem IN LISTS QUINTET_ENGINES)
  quintet_test(${problem} OPTIMISED FOLDERS ${problem}/engine ${problem}/study ${problem}/text
    LINK quintet::${problem}_text quintet::check_${problem})
endforeach()

set_source_files_properties(tree/engine/stale_iterator_test.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
add_test(NAME tree.OlderDialectsGetOneError COMMAND sh -c
  "\"$0\" -std=c++17 -fsyntax-only -I. -include quintet/ordered_set.hpp -include quintet/ordered_map.hpp \
  -include quintet/tree.hpp -x c++ /dev/null 2>&1 | grep -c 'error:' | grep -qx 1"
  ${CMAKE_CXX_COMPILER} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/include)

file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/released released/*/program.cpp)
foreach(program IN LISTS releases)
  cmake_path(GET program PARENT_PATH release)
  add_executable(test_released_${release} released/${program})
  target_compile_options(test_released_${release} PRIVATE -O0)
  list(TRANSFORM QUINTET_ENGINES PREPEND quintet:: OUTPUT_VARIABLE engines)
  target_link_libraries(test_released_${release} PRIVATE ${engines})
  add_test(NAME released.${release} COMMAND test_released_${release})
endforeach()

if(NOT QUINTET_BUILD_COMMAND)
  return()
endif()
include(docs_examples.cmake)

# The remaining tests run the real command.
add_library(quintet_test_harness STATIC)
quintet_sources(quintet_test_harness support/harness.cpp)
target_compile_options(quintet_test_harness PRIVATE -O0)
target_precompile_headers(quintet_test_harness REUSE_FROM quintet_test_support)
target_compile_definitions(quintet_test_harness PRIVATE
  QUINTET_COMMAND="$<TARGET_FILE:quintet>" QUINTET_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(quintet_test_harness PUBLIC quintet_test_support nlohmann_json::nlohmann_json)
add_dependencies(quintet_test_harness quintet)

quintet_test(app FOLDERS app common/command LINK quintet_test_harness)
quintet_test(teach FOLDERS teach/command teach/judge LINK quintet_test_harness quintet::teach)
quintet_test(terrain_command FOLDERS terrain/command LINK quintet_test_harness quintet::check_terrain)
quintet_test(commands FOLDERS puzzle/command lane/command tree/command word/command
  LINK quintet_test_harness quintet::check_puzzle quintet::check_lane)
if(QUINTET_WITH_GDAL)
  quintet_test(terrain_gis FOLDERS terrain/gis
    LINK quintet_test_harness quintet::terrain_gis quintet::check_terrain GDAL::GDAL)
endif()
