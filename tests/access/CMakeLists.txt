agora_test(access_test
  SOURCES ../bridge/fakes.cc guard_test.cc http_server_test.cc metrics_test.cc
          served_test.cc
  DEPS agora_metrics agora_process agora_rpc agora_token_command)
