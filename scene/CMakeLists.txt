file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_scene STATIC ${sources})
target_link_libraries(isomarch_scene PUBLIC isomarch_kernels isomarch_assets fmt::fmt Threads::Threads)

pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(openexr REQUIRED IMPORTED_TARGET GLOBAL OpenEXR)
target_link_libraries(isomarch_scene PRIVATE PkgConfig::stb PkgConfig::openexr)
