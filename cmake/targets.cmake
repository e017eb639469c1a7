# How a folder becomes a library. Parsing headers would be most of the build, so
# a folder's files are compiled as one, after a precompiled header.

# Warnings and the include roots, for our own code only.
add_library(agora_options INTERFACE)
target_include_directories(agora_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(agora_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers
  # GCC 12 sees overlaps in std::string where there are none (GCC bug 105329).
  -Wno-restrict
  # It takes a file for a header once another file includes it.
  -Wno-subobject-linkage
  $<$<BOOL:${AGORA_WERROR}>:-Werror>
  # It would spend a tenth of its time on collecting its own garbage.
  $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>
  # It would merge the methods of two types, and then warn of one's bounds.
  $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-icf>)
target_compile_definitions(agora_options INTERFACE
  AGORA_VERSION="${PROJECT_VERSION}")
target_link_libraries(agora_options INTERFACE Threads::Threads)

# Every program is offered all the libraries before it.
add_link_options(-fuse-ld=mold -Wl,--as-needed)

set(empty_source "${PROJECT_BINARY_DIR}/empty.cc")
file(CONFIGURE OUTPUT "${empty_source}" CONTENT "")

# A target that only compiles HEADERS, for others to REUSE_FROM.
function(agora_precompile name)
  add_library(${name} OBJECT "${empty_source}")
  target_link_libraries(${name} PRIVATE agora_options)
  list(TRANSFORM ARGN REPLACE "(.+)" "<\\1>" OUTPUT_VARIABLE headers)
  target_precompile_headers(${name} PRIVATE ${headers})
  # ccache may hand the result to another checkout, and this one may be gone.
  target_compile_options(${name} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:\
SHELL:-Xclang -fno-pch-timestamp -Xclang -fmodules-embed-all-files>")
endfunction()
agora_precompile(agora_headers cmake/precompiled.h)

# Compiles FILES into `target` as one unit. CMake's own unity files hold the
# checkout's path, which would defeat ccache in a clone.
function(agora_unit target)
  set(text "")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(APPEND text "#include \"${file}\"\n")
  endforeach()
  set(unit "${PROJECT_BINARY_DIR}/units/${target}.cc")
  file(CONFIGURE OUTPUT "${unit}" CONTENT "${text}")
  target_sources(${target} PRIVATE "${unit}")
endfunction()

# On x86, GCC 14's -O2 turns these on, and its precompiled header needs them.
set(x86_flags "-munroll-only-small-loops -mvzeroupper")
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag("${x86_flags}" HAS_X86_FLAGS)

# Optimises a library at a `level` that compiles sooner than -O2.
function(agora_optimise library level)
  target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:${level}>
    "$<$<BOOL:${HAS_X86_FLAGS}>:SHELL:${x86_flags}>")
  set_property(GLOBAL APPEND PROPERTY AGORA_LIGHT_LIBRARIES ${library})
endfunction()

# Makes a library of each folder: agents/world becomes agora_agents_world. It is
# linked with those of all earlier layers. A folder needs a CMakeLists.txt only
# to add something, such as another library, to ${library}.
function(agora_layer)
  get_property(earlier GLOBAL PROPERTY AGORA_LIBRARIES)
  foreach(folder IN LISTS ARGN)
    string(REPLACE "/" "_" library "agora_${folder}")
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cc")
    list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
    add_library(${library} STATIC)
    agora_unit(${library} ${sources})
    target_link_libraries(${library} PUBLIC agora_options ${earlier})
    target_precompile_headers(${library} REUSE_FROM agora_headers)
    if(folder IN_LIST cold_folders)
      agora_optimise(${library} -Og)
    elseif(folder IN_LIST warm_folders)
      agora_optimise(${library} -O1)
    endif()
    set_property(GLOBAL APPEND PROPERTY AGORA_LIBRARIES ${library})
    if(EXISTS "${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt")
      add_subdirectory(${folder})
    endif()
  endforeach()
  string(JOIN " " layer ${ARGN})
  set_property(GLOBAL APPEND PROPERTY AGORA_LAYERS "${layer}")
endfunction()

# Writes NAME.inc, with a pair {"stem", "text"} for each file in a folder NAME.
function(agora_embed path)
  cmake_path(GET path FILENAME name)
  file(GLOB files CONFIGURE_DEPENDS "${path}/*")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(pairs "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM stem)
    file(READ "${file}" text)
    string(APPEND pairs "{\"${stem}\", R\"file(${text})file\"},\n")
  endforeach()
  set(out "${PROJECT_BINARY_DIR}/generated")
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  file(CONFIGURE OUTPUT "${out}/${folder}/${name}.inc" CONTENT "@pairs@" @ONLY)
  target_include_directories(${library} SYSTEM PRIVATE "${out}")
endfunction()

# Makes `library` of what protoc writes for PROTOS, which are relative to ROOT or
# import from proto/: their MESSAGES, their SERVICES or both.
function(agora_protos library)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MESSAGES;SERVICES" "ROOT" "PROTOS")
  set(out "${PROJECT_BINARY_DIR}/generated")
  file(MAKE_DIRECTORY "${out}")
  foreach(variable flags kinds sources text)
    set(${variable} "")
  endforeach()
  if(arg_MESSAGES)
    list(APPEND flags "--cpp_out=${out}")
    list(APPEND kinds pb)
  endif()
  if(arg_SERVICES)
    list(APPEND flags "--grpc_out=${out}"
         "--plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN}")
    list(APPEND kinds grpc.pb)
  endif()
  foreach(proto IN LISTS arg_PROTOS)
    string(REGEX REPLACE "proto$" "" stem "${proto}")
    string(MAKE_C_IDENTIFIER "${proto}" id)
    set(files "")
    foreach(kind IN LISTS kinds)
      list(APPEND files "${out}/${stem}${kind}.cc" "${out}/${stem}${kind}.h")
      # Every file of messages has static variables of these two names.
      string(APPEND text "#define schemas schemas_${id}\n"
        "#define file_default_instances instances_${id}\n"
        "#include \"${stem}${kind}.cc\"\n"
        "#undef schemas\n#undef file_default_instances\n")
    endforeach()
    add_custom_command(
      OUTPUT ${files}
      COMMAND protobuf::protoc -I "${arg_ROOT}" -I "${PROJECT_SOURCE_DIR}/proto"
              ${flags} "${proto}"
      DEPENDS "${arg_ROOT}/${proto}")
    list(APPEND sources ${files})
  endforeach()
  file(CONFIGURE OUTPUT "${out}/${library}.cc" CONTENT "${text}")
  set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
  add_library(${library} STATIC "${out}/${library}.cc" ${sources})
  target_include_directories(${library} SYSTEM PUBLIC "${out}")
  target_compile_options(${library} PRIVATE -w)
  target_link_libraries(${library} PUBLIC agora_options protobuf::libprotobuf)
  target_precompile_headers(${library} REUSE_FROM agora_headers)
  add_custom_target(${library}_headers DEPENDS ${sources})
  add_dependencies(${library} ${library}_headers)
  add_dependencies(generated ${library}_headers)
endfunction()

# Everything that is generated from a .proto file, for tools that read headers.
add_custom_target(generated)

# Links a program with all the libraries so far. Of a template's many copies the
# linker keeps the first, so the fully optimised libraries lead.
function(agora_link program)
  get_property(libraries GLOBAL PROPERTY AGORA_LIBRARIES)
  get_property(light GLOBAL PROPERTY AGORA_LIGHT_LIBRARIES)
  set(leading ${libraries})
  list(REMOVE_ITEM leading ${light})
  target_link_libraries(${program} PRIVATE ${leading} ${ARGN} ${libraries})
endfunction()

# A program in the build folder's root, of the calling folder's main.cc.
function(agora_program name)
  add_library(${name}_main STATIC main.cc)
  target_link_libraries(${name}_main PRIVATE ${library} CLI11::CLI11)
  target_precompile_headers(${name}_main REUSE_FROM agora_headers)
  agora_optimise(${name}_main -Og)
  add_executable(${name} "${empty_source}")
  agora_link(${name} ${name}_main)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endfunction()
