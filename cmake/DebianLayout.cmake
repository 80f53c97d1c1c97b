# Run by CPack on the staged files. Under /usr, Debian's zsh reads only vendor-completions.

file(GLOB_RECURSE completions ${CPACK_TEMPORARY_DIRECTORY}/*/_quintet)
foreach(completion IN LISTS completions)
  cmake_path(GET completion PARENT_PATH folder)
  cmake_path(REPLACE_FILENAME folder vendor-completions OUTPUT_VARIABLE debian_folder)
  file(RENAME ${folder} ${debian_folder})
endforeach()
