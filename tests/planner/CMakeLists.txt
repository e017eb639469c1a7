agora_test(planner_test
  SOURCES search_test.cc support.cc
  DEPS agora_planner)
