pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

agora_library(agora_http
  SOURCES connection.cc http_server.cc routes.cc
  DEPS agora_access nlohmann_json::nlohmann_json PkgConfig::httplib)
