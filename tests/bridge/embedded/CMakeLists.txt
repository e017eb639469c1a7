agora_test(embedded_test
  SOURCES embedded_region_test.cc ../conformance/body_conformance.cc
  DEPS agora_embedded)
