# Compiles through ccache where it is installed, unless a launcher is set already. Paths count from
# the root of the sources, so a second checkout, or pip's copy of this one, reuses the objects.

find_program(QUINTET_CCACHE ccache)
if(QUINTET_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
    CCACHE_SLOPPINESS=pch_defines,time_macros ${QUINTET_CCACHE})
endif()
