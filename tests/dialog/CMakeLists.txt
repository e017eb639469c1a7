agora_benchmark(dialog_benchmark SOURCES bench/benchmark.cc DEPS agora_dialog)
