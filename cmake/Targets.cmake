# How every target of the project is made.

# Gives `target` the .cpp files that match the patterns after it, and the project's settings.
function(quintet_sources target)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE
    ${QUINTET_HIGHWAY_INCLUDE_DIR} ${QUINTET_XXHASH_INCLUDE_DIR})
  if(QUINTET_UTFCPP_INCLUDE_DIR)
    target_include_directories(${target} SYSTEM PRIVATE ${QUINTET_UTFCPP_INCLUDE_DIR})
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -ffunction-sections -fdata-sections)
  # A fused multiply-add rounds differently, so a tie between slopes would depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # Highway includes a kernel's file again for each instruction set, so it must stand alone.
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
  if(sources)
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

# Holds product code, as opposed to tests and benchmarks, to stricter warnings.
function(quintet_strict target)
  target_compile_options(${target} PRIVATE -Wshadow -Wconversion -Wno-sign-conversion)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${QUINTET_WARNINGS_AS_ERRORS})
endfunction()

# Makes quintet::<name> from the .cpp files in and below a folder; header-only where it has none.
# Paths that match EXCEPT are left out.
function(quintet_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" EXCEPT "PUBLIC;PRIVATE")
  set(target quintet_${name})
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  list(TRANSFORM sources PREPEND ${folder}/)
  if(sources)
    add_library(${target} STATIC)
    quintet_sources(${target} ${sources})
    quintet_strict(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    target_link_libraries(${target} PRIVATE ${arg_PRIVATE})
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  add_library(quintet::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} ${scope} cxx_std_20)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} ${scope} ${arg_PUBLIC})
endfunction()

# Makes a library of the command itself. The loops that matter are in the engines: here, smaller
# code starts sooner, and sanitized code takes longer to optimise than to run.
function(quintet_front_end name)
  quintet_library(${name} ${ARGN})
  target_compile_options(quintet_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
  if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_compile_options(quintet_${name} PRIVATE -O0)
  endif()
  # The first of these libraries precompiles the headers that all of them read.
  if(name STREQUAL common_command)
    target_precompile_headers(quintet_${name} PRIVATE <algorithm> <chrono> <filesystem> <fstream>
      <functional> <mutex> <ranges> <variant> <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)
  else()
    target_precompile_headers(quintet_${name} REUSE_FROM quintet_common_command)
  endif()
endfunction()

# Compiles into `target` the text of the files that match the patterns after `template`, which gets
# them as @entries@: a pair of name and text for each.
function(quintet_embed target template)
  file(GLOB embedded CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded})
  set(entries "")
  foreach(path IN LISTS embedded)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  cmake_path(GET template STEM LAST_ONLY source)
  configure_file(${template} ${source} @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${source})
  # Then a change to one of the files compiles nothing else.
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${source} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
