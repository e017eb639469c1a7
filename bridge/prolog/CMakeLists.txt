# Only this program links Prolog.
pkg_check_modules(swipl REQUIRED IMPORTED_TARGET swipl)

agora_library(agora_mind_connection
  SOURCES connection.cc
  DEPS agora_client agora_services)

add_executable(agora-prolog
  action_reader.cc cycle.cc engine.cc main.cc percept_terms.cc terms.cc)
target_link_libraries(agora-prolog PRIVATE
  agora_mind_connection agora_planner agora_share CLI11::CLI11 PkgConfig::swipl)
set_target_properties(agora-prolog PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set_source_files_properties(main.cc PROPERTIES
  COMPILE_DEFINITIONS AGORA_VERSION="${PROJECT_VERSION}")
