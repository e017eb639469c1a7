agora_test(api_test
  SOURCES cast_test.cc director_test.cc inspector_test.cc service_test.cc
          stage.cc ../bridge/fakes.cc
  DEPS agora_process agora_rpc)
