agora_test(web_test
  SOURCES outlook_test.cc tallies_test.cc ../bridge/fakes.cc
  DEPS agora_report agora_web)
