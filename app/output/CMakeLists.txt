pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_output STATIC ${sources})
target_link_libraries(isomarch_output PUBLIC isomarch_render PRIVATE PkgConfig::deflate PkgConfig::openexr PkgConfig::stb)
target_compile_definitions(isomarch_output PUBLIC ISOMARCH_VERSION="${PROJECT_VERSION}")
