agora_test(embedded_test
  SOURCES embedded_region_test.cc
  DEPS agora_conformance agora_embedded)
