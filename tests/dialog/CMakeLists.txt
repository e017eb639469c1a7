agora_test(dialog_test
  SOURCES chat_command_test.cc host_test.cc loading_test.cc matching_test.cc
          template_test.cc
  DEPS agora_dialog)
add_dependencies(dialog_test agora)
target_compile_definitions(dialog_test PRIVATE
  AGORA_BINARY="$<TARGET_FILE:agora>")

agora_benchmark(dialog_benchmark SOURCES bench/benchmark.cc DEPS agora_dialog)
