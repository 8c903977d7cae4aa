pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_output STATIC ${sources})
target_link_libraries(isomarch_output PUBLIC isomarch_render PRIVATE PkgConfig::isal PkgConfig::openexr PkgConfig::stb)
target_compile_definitions(isomarch_output PUBLIC ISOMARCH_VERSION="${PROJECT_VERSION}")
set_source_files_properties(png.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)  # Vectorises stb's filter.
