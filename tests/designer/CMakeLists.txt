agora_test(designer_test
  SOURCES check_test.cc expectations_test.cc tutorial_test.cc workshop.cc
  DEPS agora_process)
