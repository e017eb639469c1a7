agora_test(ground_test
  SOURCES ground/world_plan_test.cc navigation/path_finder_test.cc
          scenario/toml_table_test.cc
  DEPS agora_navigation)
