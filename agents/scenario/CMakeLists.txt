agora_library(agora_toml
  SOURCES toml_table.cc
  DEPS agora_base tomlplusplus::tomlplusplus)
