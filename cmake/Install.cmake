# What `cmake --install` and CPack deliver. Every path in it is relative, so the tree can be moved.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quintet)
foreach(name IN LISTS QUINTET_ENGINES ITEMS core)
  if(TARGET quintet_${name})
    install(TARGETS quintet_${name} EXPORT quintet-${name}
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT quintet-${name} NAMESPACE quintet:: DESTINATION ${package_folder})
  endif()
endforeach()
install(DIRECTORY include/quintet DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
write_basic_package_version_file(quintetConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/quintetConfig.cmake cmake/FindGMP.cmake
  ${PROJECT_BINARY_DIR}/quintetConfigVersion.cmake DESTINATION ${package_folder})
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(NOT QUINTET_BUILD_COMMAND)
  return()
endif()

install(TARGETS quintet)
foreach(module IN ITEMS quintet_gdal quintet_cairo)
  if(TARGET ${module})
    # The command looks for it by this path from its own.
    install(TARGETS ${module} DESTINATION ${CMAKE_INSTALL_BINDIR}/../lib/quintet)
  endif()
endforeach()

# Has the command write one of its own manuals, and installs that as `destination`.
function(quintet_manual kind destination)
  cmake_path(GET destination FILENAME name)
  cmake_path(GET destination PARENT_PATH folder)
  set(file ${PROJECT_BINARY_DIR}/manual.${kind})
  add_custom_command(OUTPUT ${file} COMMAND quintet manual ${kind} > ${file} DEPENDS quintet
    VERBATIM)
  add_custom_target(quintet_manual_${kind} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder} RENAME ${name})
endfunction()

quintet_manual(man ${CMAKE_INSTALL_MANDIR}/man1/quintet.1)
quintet_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions/quintet)
quintet_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_quintet)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Quintet contributors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Flood levels and depression filling on elevation rasters,
optimal sliding-puzzle solutions, one-way tokens on a line, search-tree splits and substitution
sequences: the quintet command, and its C++ headers and libraries.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, python3, libfmt-dev, libtbb-dev, libgmp-dev")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
include(CPack)
