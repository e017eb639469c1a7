agora_proto_library(agora_page_messages
  ROOT "${PROJECT_SOURCE_DIR}"
  IMPORTS "${PROJECT_SOURCE_DIR}/proto"
  PROTOS bridge/web/page.proto bridge/report/report.proto
  DEPS agora_services)

# What the live page and the report share.
agora_library(agora_page_data
  SOURCES frame_data.cc map_data.cc page_files.cc
  DEPS agora_page_messages agora_share agora_town)

agora_library(agora_web
  SOURCES hands_on.cc outlook.cc page_routes.cc speech_log.cc
  DEPS agora_http agora_page_data agora_service)
