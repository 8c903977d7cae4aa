# embed_files(TARGET HEADER h FUNCTION f FILES ...) makes a library in which `isomarch::f(path)`, declared in h,
# returns the bytes of each file. The assembler includes them, which is quick at any size.
function(embed_files target)
  cmake_parse_arguments(arg "" "HEADER;FUNCTION" "FILES" ${ARGN})
  set(index 0)
  foreach(name paths data lookup)  # A function inherits its caller's variables.
    set(${name} "")
  endforeach()
  foreach(file IN LISTS arg_FILES)
    get_filename_component(path ${file} ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
    list(APPEND paths ${path})
    set(symbol ${target}_${index})
    string(APPEND data
      "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n${symbol}_end: .byte 0\n.popsection)\");\n"
      "extern \"C\" __attribute__((visibility(\"hidden\"))) const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND lookup "  if (path == \"${file}\") return {${symbol}, ${symbol}_end};\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT "#include \"${arg_HEADER}\"
#include <stdexcept>
#include <string>
${data}
std::string_view isomarch::${arg_FUNCTION}(std::string_view path) {
${lookup}  throw std::logic_error(\"not embedded: \" + std::string(path));
}
")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}")
  add_library(${target} STATIC ${source})
  # A compiler cache cannot see what the assembler includes.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()
