file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_scene STATIC ${sources})
target_link_libraries(isomarch_scene PUBLIC isomarch_kernels isomarch_assets isomarch_system)

# A file in nodes/ is all that a new node needs.
file(GLOB nodes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/nodes nodes/*.cpp)
list(TRANSFORM nodes REPLACE "(.+)\\.cpp" "X(\\1)")
list(JOIN nodes " " nodes)
file(CONFIGURE OUTPUT node_files.inc CONTENT "#define FOR_EACH_NODE(X) ${nodes}\n")
target_include_directories(isomarch_scene PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)  # The C++ build, whose errors unwind the stack.
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(openexr REQUIRED IMPORTED_TARGET GLOBAL OpenEXR)
target_link_libraries(isomarch_scene PRIVATE PkgConfig::lua PkgConfig::stb PkgConfig::openexr)

# These are static. Debian 13's pkg-config files name SPIRV-Tools before glslang, which needs it.
pkg_check_modules(glslang REQUIRED spirv glslang)
pkg_check_modules(spirv_tools REQUIRED SPIRV-Tools)
target_link_libraries(isomarch_scene PRIVATE ${glslang_LDFLAGS} ${spirv_tools_LDFLAGS} glslang-default-resource-limits)
# glslang is built without the type information that this sanitizer needs.
set_source_files_properties(function/glsl/compiler.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
