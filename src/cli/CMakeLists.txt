# What all commands share: arguments, operands, batches, JSON, progress and exit codes.
quintet_library(cli_frame frame
  PUBLIC quintet::notation PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(quintet)
quintet_sources(quintet *.cpp terrain/*.cpp verify/*.cpp judge/*.cpp)
quintet_strict(quintet)
set_target_properties(quintet PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_definitions(quintet PRIVATE QUINTET_VERSION="${PROJECT_VERSION}")
target_link_libraries(quintet PRIVATE quintet::cli_frame quintet::raster nlohmann_json::nlohmann_json)
foreach(engine IN LISTS QUINTET_ENGINES)
  target_link_libraries(quintet PRIVATE quintet::picture_${engine} quintet::check_${engine})
endforeach()
target_link_options(quintet PRIVATE LINKER:--gc-sections LINKER:--as-needed)

# The judge's drivers are embedded as text, so that the command needs no other file.
target_link_libraries(quintet PRIVATE quintet::check_contest)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  judge/drivers/driver.hpp judge/drivers/driver.py)
file(READ judge/drivers/driver.hpp cpp_driver)
file(READ judge/drivers/driver.py python_driver)
configure_file(judge/drivers/embedded.hpp.in generated/judge_drivers.hpp @ONLY)
target_include_directories(quintet PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
