# The targets, which fuzz_test replays and agora-fuzz explores.
add_library(agora_fuzz_targets STATIC)
agora_unit(agora_fuzz_targets
  bundle.cc content_targets.cc planner_targets.cc service_targets.cc)
target_link_libraries(agora_fuzz_targets PUBLIC
  agora_bridge_interface_unit GTest::gtest)
target_precompile_headers(agora_fuzz_targets REUSE_FROM agora_headers)

if(AGORA_SANITIZE MATCHES "fuzzer")
  add_executable(agora-fuzz)
  agora_unit(agora-fuzz
    main.cc ../bridge/service/fakes.cc ../support/scratch_folder.cc)
  target_link_libraries(agora-fuzz PRIVATE agora_fuzz_targets)
  target_link_options(agora-fuzz PRIVATE -fsanitize=fuzzer)
  target_precompile_headers(agora-fuzz REUSE_FROM agora_headers)
  set_target_properties(agora-fuzz PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
