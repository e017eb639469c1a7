agora_test(planner_test
  SOURCES facts_test.cc hddl_test.cc model_test.cc name_test.cc pdl_test.cc
          search_test.cc support.cc
  DEPS agora_hddl)

agora_benchmark(planner_benchmark
  SOURCES bench/benchmark.cc
  DEPS agora_planner)
