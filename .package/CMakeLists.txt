# For FetchContent, with SOURCE_SUBDIR .package, and for add_subdirectory.
cmake_minimum_required(VERSION 3.18)
project(sparsearray LANGUAGES NONE)

add_library(sparsearray INTERFACE)
add_library(sparsearray::sparsearray ALIAS sparsearray)
target_include_directories(sparsearray INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/..")
