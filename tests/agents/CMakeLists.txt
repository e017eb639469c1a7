agora_test(ground_test
  SOURCES ground/world_plan_test.cc navigation/path_finder_test.cc
          scenario/toml_table_test.cc
  DEPS agora_navigation)

agora_test(agents_test
  SOURCES mind/motives_test.cc needs/need_test.cc scenario/load_scenario_test.cc
          script/deeds_test.cc script/language_test.cc simulation_test.cc
          village.cc
  DEPS agora_town)

add_subdirectory(talk)
