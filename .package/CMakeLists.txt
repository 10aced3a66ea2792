# The target, for the CMakeLists.txt above or for a project that names this directory itself.
cmake_minimum_required(VERSION 3.18)
project(sparsearray LANGUAGES NONE)
get_filename_component(top "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)

# These are in the cache, so that every directory of the user's project sees them.
set(sparsearray_SOURCE_DIR "${top}" CACHE INTERNAL "")
set(SPARSEARRAY_CHECK_SIMD "${top}/tools/check-simd" CACHE INTERNAL "")

# No language is enabled, so GNUInstallDirs would warn that it cannot choose this. We do not use it.
set(CMAKE_INSTALL_LIBDIR lib)
include(GNUInstallDirs)

add_library(sparsearray INTERFACE)
add_library(sparsearray::sparsearray ALIAS sparsearray)
target_include_directories(sparsearray INTERFACE
  "$<BUILD_INTERFACE:${top}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

# CMake lets a library be exported only if the targets that it links are exported too.
option(SPARSEARRAY_INSTALL "Install sparsearray.h, its package files and its tools with this project" ON)
if(SPARSEARRAY_INSTALL)
  file(STRINGS "${top}/sparsearray.h" lines REGEX "^#define SPARR_VERSION_")
  string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
  list(JOIN numbers . VERSION)
  configure_file(sparsearray-config-version.cmake . @ONLY)

  # `cmake --install --prefix` may still move everything, so pkg-config's paths start at its own file.
  file(RELATIVE_PATH up "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  set(PREFIX "\${pcfiledir}/${up}")
  set(INCLUDEDIR "${CMAKE_INSTALL_INCLUDEDIR}")
  if(NOT IS_ABSOLUTE "${INCLUDEDIR}")
    set(INCLUDEDIR "\${prefix}/${INCLUDEDIR}")
  endif()
  configure_file(sparsearray.pc . @ONLY)

  set(package "${CMAKE_INSTALL_DATADIR}/cmake/sparsearray")
  file(GLOB printers "${top}/tools/debuggers/*.py")
  file(GLOB modules "${top}/tools/check_simd/*.py")
  install(FILES "${top}/sparsearray.h" TYPE INCLUDE)
  install(FILES ${modules} DESTINATION "${CMAKE_INSTALL_DATADIR}/sparsearray/check_simd")
  install(FILES ${printers} DESTINATION "${CMAKE_INSTALL_DATADIR}/sparsearray")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sparsearray.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sparsearray-config-version.cmake" DESTINATION "${package}")
  install(TARGETS sparsearray EXPORT sparsearray-config)
  install(EXPORT sparsearray-config NAMESPACE sparsearray:: FILE sparsearray-targets.cmake DESTINATION "${package}")
  export(EXPORT sparsearray-config NAMESPACE sparsearray::)

  set(located "${CMAKE_CURRENT_BINARY_DIR}/located")
  install(CODE "function(sparsearray_locate bin data located)
      include([[${CMAKE_CURRENT_SOURCE_DIR}/locate.cmake]])
    endfunction()
    sparsearray_locate([[${CMAKE_INSTALL_BINDIR}]] [[${CMAKE_INSTALL_DATADIR}]] [[${located}]])")
  install(PROGRAMS "${located}/check-simd" TYPE BIN)
  install(FILES "${located}/sparsearray-config.cmake" DESTINATION "${package}")
endif()
