# Objects, since a linker would drop tests that nothing refers to.
add_library(agora_conformance OBJECT body_conformance.cc)
target_link_libraries(agora_conformance PUBLIC agora_messages agora_testing)
target_compile_options(agora_conformance PRIVATE -O0)

# Needs a simulator, so tests/opensim runs it and ctest does not.
add_executable(real_body_test real_body_test.cc service_end.cc)
target_link_libraries(real_body_test PRIVATE
  agora_conformance agora_rpc agora_unit GTest::gmock_main)
target_compile_options(real_body_test PRIVATE -O0)
set_target_properties(real_body_test PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
