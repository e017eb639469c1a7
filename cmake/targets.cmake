# The three kinds of target that the project builds.

# Warnings and the include root, for our own code only.
add_library(agora_options INTERFACE)
target_include_directories(agora_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(agora_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers
  # GCC 12 sees overlaps in std::string where there are none (GCC bug 105329).
  -Wno-restrict
  $<$<BOOL:${AGORA_WERROR}>:-Werror>)

# agora_library(NAME SOURCES a.cc ... DEPS target ...)
function(agora_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPS")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC agora_options ${arg_DEPS})
endfunction()

# agora_test(NAME SOURCES a_test.cc ... DEPS target ...)
function(agora_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE
    agora_testing GTest::gmock_main ${arg_DEPS})
  # Optimising GoogleTest's macros would take longer than running them. Never do
  # this to a program: the linker would take its slow copies of std::string's and
  # other templates for all its libraries too.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    DISCOVERY_MODE PRE_TEST
    PROPERTIES TIMEOUT 600)
endfunction()

# agora_benchmark(NAME SOURCES a.cc ... DEPS target ...), built by ./dev bench.
function(agora_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE
    agora_options benchmark::benchmark ${arg_DEPS})
endfunction()
