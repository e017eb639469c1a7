agora_library(agora_town
  SOURCES fast_forward.cc town.cc trials.cc
  DEPS agora_agents agora_embedded agora_ground agora_navigation
       Threads::Threads)
