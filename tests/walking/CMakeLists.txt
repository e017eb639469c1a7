agora_benchmark(walking_benchmark
  SOURCES walking_benchmark.cc
  DEPS agora_embedded)
