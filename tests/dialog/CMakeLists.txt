agora_test(dialog_test
  SOURCES chat_command_test.cc host_test.cc loading_test.cc matching_test.cc
          template_test.cc
  DEPS agora_dialog agora_process)

agora_benchmark(dialog_benchmark SOURCES bench/benchmark.cc DEPS agora_dialog)
