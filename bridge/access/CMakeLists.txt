find_package(OpenSSL 3 REQUIRED)

agora_library(agora_access
  SOURCES certificate.cc guard.cc right.cc tokens.cc
  DEPS agora_address agora_base absl::synchronization absl::time OpenSSL::SSL)
