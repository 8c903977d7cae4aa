file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_scene STATIC ${sources})
target_link_libraries(isomarch_scene PUBLIC isomarch_kernels isomarch_assets isomarch_system)

pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)  # The C++ build, whose errors unwind the stack.
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(openexr REQUIRED IMPORTED_TARGET GLOBAL OpenEXR)
target_link_libraries(isomarch_scene PRIVATE PkgConfig::lua PkgConfig::stb PkgConfig::openexr)
