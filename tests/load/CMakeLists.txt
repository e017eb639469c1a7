agora_benchmark(load_benchmark
  SOURCES load_benchmark.cc parade.cc
  DEPS agora_base agora_services absl::flat_hash_map absl::str_format
       absl::time)

agora_benchmark(echo_server
  SOURCES echo_server.cc
  DEPS agora_services)
