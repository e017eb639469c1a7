# The libraries, all from Debian. deploy/packages.txt names their packages.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "Agora needs GCC 12 or later, not ${CMAKE_CXX_COMPILER_VERSION}")
endif()

find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(glm REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Protobuf REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)

# Each question about gRPC takes pkg-config a second, and pkg_check_modules would
# ask fourteen. gRPC's answer leaves out what RE2 needs in turn.
execute_process(
  COMMAND ${PKG_CONFIG_EXECUTABLE} --static --libs-only-l grpc++ re2
  OUTPUT_VARIABLE grpc_libraries COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(grpc_libraries UNIX_COMMAND
  "-lgrpc++_reflection ${grpc_libraries}")
list(REMOVE_DUPLICATES grpc_libraries)
add_library(gRPC::grpc++ INTERFACE IMPORTED)
target_link_libraries(gRPC::grpc++ INTERFACE ${grpc_libraries})
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)

# Debian's Recast comes with neither a CMake nor a pkg-config file.
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
