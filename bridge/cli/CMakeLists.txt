# Subcommands are libraries, so that a test links only those it needs.

agora_library(agora_token_command
  SOURCES access_options.cc notecard_command.cc token_command.cc
  DEPS agora_http)

agora_library(agora_scenario_commands
  SOURCES check_command.cc new_command.cc progress.cc report_file.cc
          scenario_options.cc serve_command.cc simulate_command.cc verdicts.cc
  DEPS agora_agents agora_check agora_metrics agora_report agora_rpc
       agora_share agora_token_command agora_town agora_unit agora_web)

agora_library(agora_data_commands
  SOURCES data_commands.cc
  DEPS agora_store)

agora_library(agora_save_command
  SOURCES save_command.cc
  DEPS agora_client agora_geometry agora_services)

agora_library(agora_chat_command
  SOURCES chat_command.cc
  DEPS agora_dialog protobuf::libprotobuf)

agora_library(agora_plan_command
  SOURCES plan_command.cc
  DEPS agora_hddl agora_scenario_commands)

add_executable(agora main.cc)
target_link_libraries(agora PRIVATE
  agora_data_commands
  agora_base
  agora_chat_command
  agora_plan_command
  agora_save_command
  agora_scenario_commands
  CLI11::CLI11)
# With glibc's allocator, 200 regions take a quarter more processor time.
# A sanitizer brings an allocator of its own.
if(NOT AGORA_SANITIZE)
  find_library(JEMALLOC_LIBRARY jemalloc REQUIRED)
  target_link_libraries(agora PRIVATE ${JEMALLOC_LIBRARY})
endif()
set_target_properties(agora PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(agora PRIVATE AGORA_VERSION="${PROJECT_VERSION}")
