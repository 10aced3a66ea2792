# A user's project. It fetches the library from REPOSITORY if that is set, and finds it if not.
cmake_minimum_required(VERSION 3.18)
project(consumer C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(sparsearray GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main SOURCE_SUBDIR .package)
  FetchContent_MakeAvailable(sparsearray)
else()
  find_package(sparsearray ${WANTED} REQUIRED)
endif()

add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE sparsearray::sparsearray)
