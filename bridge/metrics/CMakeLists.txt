pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET GLOBAL
                  prometheus-cpp-core)

agora_library(agora_region_meter
  SOURCES region_meter.cc
  DEPS agora_base absl::flat_hash_map absl::synchronization absl::time)

agora_library(agora_metrics
  SOURCES metrics.cc
  DEPS agora_http agora_service PkgConfig::prometheus)
