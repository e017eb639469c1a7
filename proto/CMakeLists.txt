# Everything that is generated from a .proto file, for tools that read headers.
add_custom_target(generated)

# Generates C++ from PROTOS (relative to ROOT) as the library NAME. With GRPC
# it holds the services too. IMPORTS are further folders to import from.
function(agora_proto_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GRPC" "ROOT" "IMPORTS;PROTOS;DEPS")
  set(out "${PROJECT_BINARY_DIR}/generated")
  file(MAKE_DIRECTORY "${out}")
  set(flags "--cpp_out=${out}")
  foreach(folder IN LISTS arg_IMPORTS)
    list(APPEND flags -I "${folder}")
  endforeach()
  set(endings pb.cc pb.h)
  if(arg_GRPC)
    list(APPEND flags "--grpc_out=${out}"
         "--plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN}")
    list(APPEND endings grpc.pb.cc grpc.pb.h)
  endif()
  foreach(proto IN LISTS arg_PROTOS)
    string(REGEX REPLACE "proto$" "" stem "${proto}")
    list(TRANSFORM endings PREPEND "${out}/${stem}" OUTPUT_VARIABLE files)
    add_custom_command(
      OUTPUT ${files}
      COMMAND protobuf::protoc -I "${arg_ROOT}" ${flags} "${proto}"
      DEPENDS "${arg_ROOT}/${proto}")
    list(APPEND sources ${files})
  endforeach()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC "${out}")
  target_link_libraries(${name} PUBLIC protobuf::libprotobuf ${arg_DEPS})
  add_dependencies(generated ${name})
endfunction()

# The messages that the simulation speaks. No gRPC.
agora_proto_library(agora_messages
  ROOT "${CMAKE_CURRENT_SOURCE_DIR}"
  PROTOS agora/v1/action.proto agora/v1/agent.proto agora/v1/command.proto
         agora/v1/entity.proto agora/v1/geometry.proto
         agora/v1/observation.proto agora/v1/percept.proto)

agora_proto_library(agora_services GRPC
  ROOT "${CMAKE_CURRENT_SOURCE_DIR}"
  PROTOS agora/v1/bridge.proto agora/v1/director.proto
         agora/v1/furnishing.proto agora/v1/inspector.proto agora/v1/mind.proto
  DEPS agora_messages PkgConfig::grpc)
