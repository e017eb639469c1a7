agora_test(talk_test
  SOURCES attention_test.cc bots_test.cc tags_test.cc visit.cc
  DEPS agora_town)
