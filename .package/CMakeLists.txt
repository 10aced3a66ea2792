# The target, for the CMakeLists.txt above or for a project that names this directory itself.
cmake_minimum_required(VERSION 3.18)
project(sparsearray LANGUAGES NONE)
get_filename_component(top "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)

add_library(sparsearray INTERFACE)
add_library(sparsearray::sparsearray ALIAS sparsearray)
target_include_directories(sparsearray INTERFACE "$<BUILD_INTERFACE:${top}>" "$<INSTALL_INTERFACE:include>")

# CMake lets a library be exported only if the targets that it links are exported too.
option(SPARSEARRAY_INSTALL "Install sparsearray.h and its CMake package with this project" ON)
if(SPARSEARRAY_INSTALL)
  file(STRINGS "${top}/sparsearray.h" lines REGEX "^#define SPARR_VERSION_")
  string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
  list(JOIN numbers . VERSION)
  configure_file(sparsearray-config-version.cmake . @ONLY)

  set(package share/cmake/sparsearray)
  install(FILES "${top}/sparsearray.h" DESTINATION include)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sparsearray-config-version.cmake" DESTINATION ${package})
  install(TARGETS sparsearray EXPORT sparsearray-config)
  install(EXPORT sparsearray-config NAMESPACE sparsearray:: DESTINATION ${package})
  export(EXPORT sparsearray-config NAMESPACE sparsearray::)
endif()
