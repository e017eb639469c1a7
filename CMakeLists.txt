cmake_minimum_required(VERSION 3.25)
project(agora VERSION 0.1.0 LANGUAGES CXX)

option(AGORA_WERROR "Treat compiler warnings as errors" OFF)
option(AGORA_TESTS "Build the tests and benchmarks" ON)
option(AGORA_STATIC "Link gRPC, Protocol Buffers and Abseil statically" ON)
set(AGORA_SANITIZE "" CACHE STRING "address,undefined or thread; needs Clang")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/dependencies.cmake)
if(AGORA_SANITIZE)
  include(cmake/sanitizers.cmake)
endif()
if(AGORA_STATIC)
  include(cmake/static_libraries.cmake)
endif()
include(cmake/targets.cmake)

# Optimising is most of the build, so it is spared where it gains least. These
# run once, or at a person's pace.
set(cold_folders
  agents/check agents/motions agents/scenario bridge/authoring bridge/cli
  bridge/client bridge/http bridge/interface_unit bridge/metrics bridge/model
  bridge/share planner/pdl)
# These spend their time in gRPC, SQLite and Protocol Buffers.
set(warm_folders bridge/grpc bridge/map bridge/service bridge/store bridge/web)

# A folder includes only from those on earlier lines, as tests/layers_test.cmake
# checks.
agora_layer(base)
agora_layer(dialog/text)
agora_layer(dialog/understand)
agora_layer(dialog/concerns dialog/engine)
agora_layer(dialog/load)
agora_layer(dialog planner)
agora_layer(planner/pdl)
agora_layer(planner/hddl)
add_subdirectory(proto)
agora_layer(agents/motions agents/space)
agora_layer(agents/scenario)
agora_layer(agents/world)
agora_layer(agents/person)
agora_layer(agents/script)
agora_layer(agents/mind)
file(GLOB features RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
     agents/features/*)
agora_layer(${features})
agora_layer(agents)
agora_layer(agents/check agents/marking)
agora_layer(bridge/access bridge/share)
agora_layer(bridge/client bridge/embedded bridge/store)
agora_layer(bridge/map bridge/model)
agora_layer(bridge/authoring)
agora_layer(bridge/service)
agora_layer(bridge/grpc bridge/http)
agora_layer(bridge/interface_unit bridge/metrics bridge/web)
agora_layer(bridge/cli bridge/prolog)

include(cmake/package.cmake)

if(AGORA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
