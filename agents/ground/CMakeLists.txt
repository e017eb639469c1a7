agora_library(agora_ground
  SOURCES geometry_messages.cc region_geometry.cc shape_reader.cc
          terrain_reader.cc world_plan.cc world_reader.cc
  DEPS agora_base agora_messages agora_planner agora_toml)
