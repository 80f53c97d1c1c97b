quintet_front_end(teach . PUBLIC quintet::common_command PRIVATE quintet::check_contest)

# The judge's drivers are embedded as text, so that the command needs no other file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  judge/drivers/driver.hpp judge/drivers/driver.py)
file(READ judge/drivers/driver.hpp cpp_driver)
file(READ judge/drivers/driver.py python_driver)
configure_file(judge/drivers/embedded.hpp.in generated/judge_drivers.hpp @ONLY)
target_include_directories(quintet_teach PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
