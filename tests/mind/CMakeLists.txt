agora_test(mind_test
  SOURCES ../bridge/fakes.cc actions_test.cc percepts_test.cc prolog_test.cc
          session_test.cc yard.cc
  DEPS agora_mind agora_process)
add_dependencies(mind_test agora-prolog)

add_executable(stream_benchmark bench/stream_benchmark.cc)
target_link_libraries(stream_benchmark PRIVATE agora_mind_connection)
