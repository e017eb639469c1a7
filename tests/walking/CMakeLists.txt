agora_test(walking_test
  SOURCES geometry_test.cc journey_test.cc marks_test.cc
  DEPS agora_geometry agora_process agora_town)

agora_benchmark(walking_benchmark
  SOURCES walking_benchmark.cc
  DEPS agora_embedded)
