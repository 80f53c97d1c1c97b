# A user's project: it takes Quintet from an installed tree, or from the git URL in QUINTET_URL.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(QUINTET_URL)
  include(FetchContent)
  FetchContent_Declare(quintet GIT_REPOSITORY ${QUINTET_URL} GIT_TAG main)
  FetchContent_MakeAvailable(quintet)
else()
  find_package(quintet 0.1 REQUIRED COMPONENTS ${ENGINES})
endif()

foreach(engine IN LISTS ENGINES)
  add_executable(use_${engine} ${engine}.cpp)
  target_link_libraries(use_${engine} PRIVATE quintet::${engine})
endforeach()
