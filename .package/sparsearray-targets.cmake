# The target, as `make install` puts it in PREFIX/share/cmake/sparsearray. CMake writes its own.
if(NOT TARGET sparsearray::sparsearray)
  get_filename_component(_sparsearray_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
  add_library(sparsearray::sparsearray INTERFACE IMPORTED)
  set_target_properties(sparsearray::sparsearray PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_sparsearray_include}")
  unset(_sparsearray_include)
endif()
