# What all commands share: arguments, operands, batches, JSON, progress and exit codes.
quintet_library(cli_frame frame
  PUBLIC quintet::notation PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

# The commands, apart from main so that a fuzzer can link them.
add_library(quintet_commands STATIC)
file(GLOB commands CONFIGURE_DEPENDS *.cpp)
list(FILTER commands EXCLUDE REGEX "/main\\.cpp$")
quintet_sources(quintet_commands terrain/*.cpp verify/*.cpp judge/*.cpp)
target_sources(quintet_commands PRIVATE ${commands})
quintet_strict(quintet_commands)
target_compile_definitions(quintet_commands PUBLIC QUINTET_VERSION="${PROJECT_VERSION}")
target_link_libraries(quintet_commands PUBLIC quintet::cli_frame
  PRIVATE quintet::raster quintet::check_contest nlohmann_json::nlohmann_json)
foreach(engine IN LISTS QUINTET_ENGINES)
  target_link_libraries(quintet_commands PRIVATE quintet::picture_${engine} quintet::check_${engine})
endforeach()

# The judge's drivers are embedded as text, so that the command needs no other file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  judge/drivers/driver.hpp judge/drivers/driver.py)
file(READ judge/drivers/driver.hpp cpp_driver)
file(READ judge/drivers/driver.py python_driver)
configure_file(judge/drivers/embedded.hpp.in generated/judge_drivers.hpp @ONLY)
target_include_directories(quintet_commands PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The loops that matter are in the engines. Here, smaller code starts sooner, and sanitized code
# takes longer to optimise than to run.
foreach(target IN ITEMS quintet_cli_frame quintet_commands)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endforeach()

add_executable(quintet)
quintet_sources(quintet main.cpp)
quintet_strict(quintet)
# Each shared library adds to every start.
set_target_properties(quintet PROPERTIES GMP_PREFER_STATIC ON
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(quintet PRIVATE quintet_commands)
target_link_options(quintet PRIVATE LINKER:--gc-sections LINKER:--as-needed)
