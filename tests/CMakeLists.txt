find_package(GTest REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
include(GoogleTest)
add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
add_subdirectory(fuzz EXCLUDE_FROM_ALL)

# Optimising GoogleTest's macros would take longer than running them.
add_compile_options(-O0)
agora_precompile(agora_test_headers
                 cmake/precompiled.h gmock/gmock.h grpcpp/grpcpp.h)
target_link_libraries(agora_test_headers PRIVATE GTest::gmock)
get_property(libraries GLOBAL PROPERTY AGORA_LIBRARIES)
list(REMOVE_ITEM libraries agora_bridge_prolog)

function(agora_test_sources target)
  agora_unit(${target} ${ARGN})
  target_precompile_headers(${target} REUSE_FROM agora_test_headers)
endfunction()

add_library(agora_support STATIC)
agora_test_sources(agora_support support/scratch_folder.cc planner/support.cc)
target_link_libraries(agora_support PUBLIC agora_planner_hddl GTest::gmock)

# The fakes and fixtures that tests share: every other .cc file that is here.
file(GLOB_RECURSE helpers CONFIGURE_DEPENDS agents/*.cc bridge/*.cc programs/*.cc)
list(FILTER helpers EXCLUDE REGEX "(_test\\.cc|/conformance/[^/]*)$")
add_library(agora_fixtures STATIC ${helpers})
target_precompile_headers(agora_fixtures REUSE_FROM agora_test_headers)
target_link_libraries(agora_fixtures PUBLIC agora_support agora_audit ${libraries})
# The path is relative, so that a checkout elsewhere compiles the same text.
file(RELATIVE_PATH program "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/agora")
target_compile_definitions(agora_fixtures PUBLIC AGORA_BINARY="${program}")

# Objects, since a linker would drop tests that nothing refers to.
add_library(agora_conformance OBJECT EXCLUDE_FROM_ALL)
agora_test_sources(agora_conformance bridge/conformance/body_conformance.cc)
target_link_libraries(agora_conformance PUBLIC agora_proto agora_support)

# Needs a simulator, so tests/opensim runs it and ctest does not.
add_executable(real_body_test EXCLUDE_FROM_ALL)
agora_test_sources(real_body_test bridge/conformance/real_body_test.cc
                                  bridge/conformance/service_end.cc)
target_link_libraries(real_body_test PRIVATE
  agora_conformance agora_fixtures GTest::gmock_main)
set_target_properties(real_body_test PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

get_property(layers GLOBAL PROPERTY AGORA_LAYERS)
add_test(NAME LayersTest.FoldersIncludeOnlyFromEarlierLayers
  COMMAND "${CMAKE_COMMAND}" "-DLAYERS=${layers}" -P tests/layers_test.cmake
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# A program of each folder's tests: agents/script makes agents_script_test.
file(GLOB_RECURSE folders RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     CONFIGURE_DEPENDS *_test.cc)
list(FILTER folders EXCLUDE REGEX "/conformance/|node_modules")
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
if(AGORA_SANITIZE STREQUAL "thread")
  # These start no threads.
  list(FILTER folders EXCLUDE REGEX
       "^(agents|base|planner|scenarios|dialog/|bridge/(authoring|embedded))")
endif()
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" test "${folder}_test")
  file(GLOB files "${folder}/*_test.cc")
  add_executable(${test})
  agora_test_sources(${test} ${files})
  target_link_libraries(${test} PRIVATE agora_support GTest::gmock_main)
  if(NOT folder MATCHES "^(base|planner|dialog)")
    target_link_libraries(${test} PRIVATE agora_fixtures)
  endif()
  if(folder STREQUAL "bridge/embedded")
    target_link_libraries(${test} PRIVATE agora_conformance)
  endif()
  gtest_discover_tests(${test}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    DISCOVERY_MODE PRE_TEST
    PROPERTIES TIMEOUT 600 LABELS ${folder})
endforeach()
target_link_libraries(fuzz_test PRIVATE agora_fuzz_targets)
target_link_libraries(bridge_http_test PRIVATE PkgConfig::httplib)
target_link_libraries(programs_test PRIVATE PkgConfig::httplib)
add_dependencies(programs_test agora agora-prolog)
