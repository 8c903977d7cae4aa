pkg_check_modules(isal REQUIRED IMPORTED_TARGET GLOBAL libisal)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_formats STATIC ${sources})
target_link_libraries(isomarch_formats PUBLIC isomarch_render PkgConfig::isal PRIVATE PkgConfig::openexr PkgConfig::stb)
set_source_files_properties(png.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)  # Vectorises stb's filter.
