add_subdirectory(conformance)
add_subdirectory(embedded)

agora_test(service_test
  SOURCES fakes.cc link_test.cc process.cc program_test.cc regions_test.cc
          server_test.cc thread_pool_test.cc town_test.cc
  DEPS agora_rpc)
add_dependencies(service_test agora)
# Relative, so that a checkout elsewhere compiles the same text.
file(RELATIVE_PATH program "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/agora")
set_source_files_properties(program_test.cc PROPERTIES
  COMPILE_DEFINITIONS AGORA_BINARY="${program}")
