# Only ./dev bench builds these, as the target `benchmarks`.
find_package(benchmark REQUIRED)
get_property(libraries GLOBAL PROPERTY AGORA_LIBRARIES)
add_custom_target(benchmarks DEPENDS agora agora-prolog programs_test)

function(agora_benchmark name)
  add_executable(${name})
  agora_unit(${name} ${ARGN})
  agora_link(${name})
  target_link_libraries(${name} PRIVATE agora_audit benchmark::benchmark)
  target_precompile_headers(${name} REUSE_FROM agora_headers)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
  add_dependencies(benchmarks ${name})
endfunction()

# The audit of a town's life, which tests/scenarios uses too.
file(GLOB audit CONFIGURE_DEPENDS ../scenarios/*.cc)
list(FILTER audit EXCLUDE REGEX "_test\\.cc$")
add_library(agora_audit STATIC)
agora_unit(agora_audit ${audit})
target_link_libraries(agora_audit PUBLIC ${libraries})
target_precompile_headers(agora_audit REUSE_FROM agora_headers)

agora_benchmark(crowd_benchmark crowd/crowd_benchmark.cc)
agora_benchmark(dialog_benchmark dialog/benchmark.cc)
agora_benchmark(echo_server load/echo_server.cc)
agora_benchmark(load_benchmark load/load_benchmark.cc load/parade.cc)
agora_benchmark(planner_benchmark planner/benchmark.cc)
agora_benchmark(promises_benchmark scenarios/promises_benchmark.cc)
agora_benchmark(society_benchmark society/society_benchmark.cc)
agora_benchmark(stream_benchmark mind/stream_benchmark.cc)
agora_benchmark(understanding_benchmark understanding/benchmark.cc)
agora_benchmark(walking_benchmark walking/walking_benchmark.cc)
