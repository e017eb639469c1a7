agora_test(base_test SOURCES random_test.cc source_test.cc)
