agora_test(store_test
  SOURCES ../bridge/process.cc resume_test.cc serve_test.cc store_test.cc
  DEPS agora_services agora_store agora_town)
add_dependencies(store_test agora)
file(RELATIVE_PATH program "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/agora")
set_source_files_properties(serve_test.cc PROPERTIES
  COMPILE_DEFINITIONS AGORA_BINARY="${program}")
