# Defines GMP::gmpxx: GMP with its C++ interface. A program whose property GMP_PREFER_STATIC is on
# links the archives, where they exist.

find_path(GMP_INCLUDE_DIR gmpxx.h)
find_library(GMP_LIBRARY gmp)
find_library(GMP_CXX_LIBRARY gmpxx)
find_library(GMP_ARCHIVE libgmp.a)
find_library(GMP_CXX_ARCHIVE libgmpxx.a)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(GMP REQUIRED_VARS GMP_LIBRARY GMP_CXX_LIBRARY GMP_INCLUDE_DIR)

if(GMP_FOUND AND NOT TARGET GMP::gmpxx)
  add_library(GMP::gmpxx INTERFACE IMPORTED)
  target_include_directories(GMP::gmpxx INTERFACE ${GMP_INCLUDE_DIR})
  set(_gmp_static 0)
  if(GMP_ARCHIVE AND GMP_CXX_ARCHIVE)
    set(_gmp_static $<BOOL:$<TARGET_PROPERTY:GMP_PREFER_STATIC>>)
  endif()
  target_link_libraries(GMP::gmpxx INTERFACE
    $<IF:${_gmp_static},${GMP_CXX_ARCHIVE},${GMP_CXX_LIBRARY}>
    $<IF:${_gmp_static},${GMP_ARCHIVE},${GMP_LIBRARY}>)
endif()
