# Defines GMP::gmpxx: GMP with its C++ interface. GMP_PREFER_STATIC picks archives where they exist.

find_path(GMP_INCLUDE_DIR gmpxx.h)
if(GMP_PREFER_STATIC)
  find_library(GMP_LIBRARY libgmp.a)
  find_library(GMP_CXX_LIBRARY libgmpxx.a)
endif()
find_library(GMP_LIBRARY gmp)
find_library(GMP_CXX_LIBRARY gmpxx)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(GMP REQUIRED_VARS GMP_LIBRARY GMP_CXX_LIBRARY GMP_INCLUDE_DIR)

if(GMP_FOUND AND NOT TARGET GMP::gmpxx)
  add_library(GMP::gmpxx INTERFACE IMPORTED)
  target_include_directories(GMP::gmpxx INTERFACE ${GMP_INCLUDE_DIR})
  target_link_libraries(GMP::gmpxx INTERFACE ${GMP_CXX_LIBRARY} ${GMP_LIBRARY})
endif()
