agora_library(agora_mind
  SOURCES session.cc
  DEPS agora_service)
