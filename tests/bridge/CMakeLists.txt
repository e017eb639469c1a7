add_subdirectory(conformance)
add_subdirectory(embedded)

agora_test(service_test
  SOURCES fakes.cc link_test.cc program_test.cc regions_test.cc
          server_test.cc thread_pool_test.cc town_test.cc
  DEPS agora_process agora_rpc)
