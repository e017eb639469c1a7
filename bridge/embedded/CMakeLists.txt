agora_library(agora_embedded
  SOURCES actions.cc embedded_region.cc restore.cc scene.cc walks.cc
  DEPS agora_ground agora_messages agora_navigation absl::btree)
