# Writes the two files that find others by a relative path. It runs while installing, since
# `cmake --install --prefix` moves only those directories that were given as relative.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(bin "${bin}" ABSOLUTE BASE_DIR "${prefix}")
get_filename_component(data "${data}" ABSOLUTE BASE_DIR "${prefix}")

file(RELATIVE_PATH PACKAGE_TO_BIN "${data}/cmake/sparsearray" "${bin}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/sparsearray-config.cmake" "${located}/sparsearray-config.cmake" @ONLY)

file(RELATIVE_PATH bin_to_modules "${bin}" "${data}/sparsearray")
file(READ "${CMAKE_CURRENT_LIST_DIR}/../tools/check-simd" script)
string(REPLACE "MODULES = \".\"" "MODULES = \"${bin_to_modules}\"" script "${script}")
file(WRITE "${located}/check-simd" "${script}")
