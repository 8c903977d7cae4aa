option(ISOMARCH_FUZZ "Build the libFuzzer targets, and the scene library for them alone; needs Clang" OFF)
if(NOT ISOMARCH_FUZZ)
  return()
endif()

set(sanitizers address,undefined,float-cast-overflow)
target_compile_options(isomarch_scene PUBLIC -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS
  -fsanitize=fuzzer-no-link,${sanitizers} -fno-sanitize-recover=all)
# RapidJSON adds to a null pointer to see that its empty stack must grow.
set_source_files_properties(
  ${PROJECT_SOURCE_DIR}/scene/read/json_reader.cpp ${PROJECT_SOURCE_DIR}/scene/write/json_writer.cpp
  ${PROJECT_SOURCE_DIR}/scene/document/printable.cpp
  TARGET_DIRECTORY isomarch_scene PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)

add_custom_target(fuzzers)
foreach(name csv encoder formula glsl image json lua spirv)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE isomarch_scene -fsanitize=fuzzer,${sanitizers})
  add_dependencies(fuzzers fuzz_${name})
endforeach()
