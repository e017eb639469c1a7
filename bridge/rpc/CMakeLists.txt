# The standard health service's messages, from Debian's grpc-proto.
find_path(GRPC_PROTO_ROOT grpc/health/v1/health.proto
  PATH_SUFFIXES share/grpc-proto NO_CACHE REQUIRED)
agora_proto_library(agora_health_service GRPC
  ROOT "${GRPC_PROTO_ROOT}"
  PROTOS grpc/health/v1/health.proto
  DEPS PkgConfig::grpc)

agora_library(agora_address
  SOURCES address.cc
  DEPS agora_base)

agora_library(agora_client
  SOURCES client.cc
  DEPS agora_access PkgConfig::grpc)

agora_library(agora_rpc
  SOURCES bridge_service.cc director_service.cc furnishing.cc gateway.cc
          guarded_port.cc inspector_service.cc mind_service.cc server.cc
  DEPS agora_health_service agora_http agora_mind agora_service agora_services)
