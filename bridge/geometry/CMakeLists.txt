agora_library(agora_geometry
  SOURCES mesher.cc tile_set.cc
  DEPS agora_messages agora_navigation absl::synchronization)
