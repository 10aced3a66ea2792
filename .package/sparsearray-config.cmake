# For find_package(sparsearray).
include("${CMAKE_CURRENT_LIST_DIR}/sparsearray-targets.cmake")
set(SPARSEARRAY_CHECK_SIMD "${CMAKE_CURRENT_LIST_DIR}/@PACKAGE_TO_BIN@/check-simd" CACHE INTERNAL "")
