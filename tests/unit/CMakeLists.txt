agora_test(unit_test
  SOURCES ../bridge/fakes.cc program_test.cc pusher_test.cc scripts_test.cc
          survey_test.cc unit_wire_test.cc
  DEPS agora_process agora_unit)
