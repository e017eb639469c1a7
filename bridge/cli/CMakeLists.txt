# Each subcommand is a library, so that a test links only the one it needs.

agora_library(agora_chat_command
  SOURCES chat_command.cc
  DEPS agora_dialog protobuf::libprotobuf)

add_executable(agora main.cc)
target_link_libraries(agora PRIVATE
  agora_base
  agora_chat_command
  CLI11::CLI11)
set_target_properties(agora PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(agora PRIVATE AGORA_VERSION="${PROJECT_VERSION}")
# Optimising CLI11 would double the time that this file takes to compile.
target_compile_options(agora PRIVATE -O0)
