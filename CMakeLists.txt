cmake_minimum_required(VERSION 3.25)
project(agora VERSION 0.1.0 LANGUAGES CXX)

option(AGORA_WERROR "Treat compiler warnings as errors" OFF)
option(AGORA_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(proto)
add_subdirectory(base)
add_subdirectory(planner)
add_subdirectory(dialog)
add_subdirectory(agents)
add_subdirectory(bridge)

if(AGORA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
