# All but main is a library, so that a fuzzer can link it.
list(TRANSFORM QUINTET_ENGINES REPLACE ".+" "quintet::\\0_command" OUTPUT_VARIABLE problems)
quintet_front_end(app . EXCEPT ^main.cpp PUBLIC ${problems} quintet::teach)
target_compile_definitions(quintet_app PUBLIC QUINTET_VERSION="${PROJECT_VERSION}")

add_executable(quintet)
quintet_sources(quintet main.cpp)
quintet_strict(quintet)
# Each shared library adds to every start.
set_target_properties(quintet PROPERTIES GMP_PREFER_STATIC ON
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(quintet PRIVATE quintet::app)
target_link_options(quintet PRIVATE LINKER:--gc-sections LINKER:--as-needed)
