# Whoever runs pip may never have seen CMake, so all that is missing is named in one plain message.

block()
  list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
  find_package(TBB QUIET)
  find_package(fmt QUIET)
  find_package(GMP QUIET)
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
  find_path(QUINTET_HIGHWAY_INCLUDE_DIR hwy/highway.h)
  find_path(QUINTET_XXHASH_INCLUDE_DIR xxhash.h)

  set(results TBB_FOUND fmt_FOUND GMP_FOUND QUINTET_HIGHWAY_INCLUDE_DIR QUINTET_XXHASH_INCLUDE_DIR
    Python_FOUND)
  set(names oneTBB fmt GMP Highway xxHash "Python 3.10 or later")
  set(packages libtbb-dev libfmt-dev libgmp-dev libhwy-dev libxxhash-dev python3-dev)
  foreach(result name package IN ZIP_LISTS results names packages)
    if(NOT ${result})
      string(APPEND missing_names "\n  ${name}")
      string(APPEND missing_packages " ${package}")
    endif()
  endforeach()
  if(missing_names)
    message(FATAL_ERROR "The Python package needs the development files of:${missing_names}\n"
      "On Debian or Ubuntu, run:\n  sudo apt-get install${missing_packages}\n")
  endif()
endblock()
