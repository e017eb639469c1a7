agora_library(agora_check
  SOURCES catalogue.cc checks.cc facts.cc findings.cc goals.cc names.cc
          outline.cc prospects.cc spots.cc variables.cc
  DEPS agora_agents)
