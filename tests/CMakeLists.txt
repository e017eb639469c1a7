find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)

agora_library(agora_testing
  SOURCES support/scratch_folder.cc
  DEPS agora_base GTest::gmock)

# For tests that run the program, as AGORA_BINARY. Its path is relative, so that
# a checkout elsewhere compiles the same text.
agora_library(agora_process SOURCES bridge/process.cc DEPS agora_testing)
add_dependencies(agora_process agora)
file(RELATIVE_PATH program "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/agora")
target_compile_definitions(agora_process INTERFACE AGORA_BINARY="${program}")

add_subdirectory(base)
add_subdirectory(planner)
add_subdirectory(dialog)
add_subdirectory(agents)
add_subdirectory(bridge)
add_subdirectory(access)
add_subdirectory(mind)
add_subdirectory(api)
add_subdirectory(store)
add_subdirectory(unit)
add_subdirectory(walking)
add_subdirectory(web)
add_subdirectory(scenarios)
add_subdirectory(crowd)
add_subdirectory(load)
add_subdirectory(designer)
