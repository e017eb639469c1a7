agora_test(store_test
  SOURCES resume_test.cc serve_test.cc store_test.cc
  DEPS agora_process agora_services agora_store agora_town)
