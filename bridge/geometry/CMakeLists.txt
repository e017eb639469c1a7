agora_library(agora_geometry
  SOURCES mesher.cc pieces.cc tile_set.cc world_writer.cc
  DEPS agora_messages agora_navigation absl::cleanup absl::synchronization)
