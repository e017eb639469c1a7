agora_benchmark(crowd_benchmark SOURCES crowd_benchmark.cc DEPS agora_audit)
