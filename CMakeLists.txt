# For FetchContent and add_subdirectory. The project itself is built with make.
cmake_minimum_required(VERSION 3.18)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_BINARY_DIR)
  message(FATAL_ERROR "Building here would overwrite the Makefile; run `cmake -B build/cmake` instead.")
endif()
project(sparsearray LANGUAGES NONE)
add_subdirectory(.package)
