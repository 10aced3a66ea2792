# A user's project. It fetches the library from REPOSITORY if that is set, and finds it if not.
cmake_minimum_required(VERSION 3.18)
project(consumer C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(sparsearray GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main ${FETCH_OPTIONS})
  FetchContent_MakeAvailable(sparsearray)
else()
  find_package(sparsearray ${WANTED} REQUIRED)
endif()

add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE sparsearray::sparsearray)

# A library of the user's own that passes ours on to its users.
add_library(engine INTERFACE)
target_link_libraries(engine INTERFACE sparsearray::sparsearray)
install(TARGETS engine EXPORT engine)
install(EXPORT engine DESTINATION share/cmake/engine)
