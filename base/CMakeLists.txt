agora_library(agora_base
  SOURCES mistakes.cc source.cc
  DEPS absl::flat_hash_map absl::flat_hash_set absl::function_ref
       absl::inlined_vector absl::span absl::status absl::statusor
       absl::str_format absl::strings absl::time)
