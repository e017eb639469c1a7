find_package(CURL 7.87 REQUIRED)

agora_proto_library(agora_unit_messages
  ROOT "${PROJECT_SOURCE_DIR}/proto"
  PROTOS agora/v1/unit.proto
  DEPS agora_services)

# RE2 comes with gRPC.
agora_library(agora_unit
  SOURCES pusher.cc survey.cc unit_wire.cc units.cc
  DEPS agora_http agora_service agora_unit_messages CURL::libcurl)
