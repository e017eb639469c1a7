find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)

agora_library(agora_testing
  SOURCES support/scratch_folder.cc
  DEPS agora_base GTest::gmock)

add_subdirectory(base)
add_subdirectory(planner)
add_subdirectory(dialog)
add_subdirectory(agents)
add_subdirectory(bridge)
add_subdirectory(store)
add_subdirectory(walking)
add_subdirectory(scenarios)
add_subdirectory(crowd)
add_subdirectory(load)
