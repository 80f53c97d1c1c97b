# How every target of the project is made.

# Gives `target` the .cpp files that match the patterns after it, and the project's settings.
function(quintet_sources target)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE
    ${QUINTET_HIGHWAY_INCLUDE_DIR} ${QUINTET_XXHASH_INCLUDE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -ffunction-sections -fdata-sections)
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

# Makes quintet::<name> from the .cpp files of one folder; header-only where it has none.
function(quintet_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "PUBLIC;PRIVATE")
  set(target quintet_${name})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_library(${target} STATIC)
    quintet_sources(${target} ${folder}/*.cpp)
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
