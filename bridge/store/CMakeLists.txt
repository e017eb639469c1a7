agora_library(agora_store
  SOURCES database.cc drift.cc store.cc tables.cc
  DEPS agora_base absl::cleanup absl::time SQLite::SQLite3)
