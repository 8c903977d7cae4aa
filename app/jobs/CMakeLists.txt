file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_jobs STATIC ${sources})
target_link_libraries(isomarch_jobs PUBLIC isomarch_formats)
target_compile_definitions(isomarch_jobs PUBLIC ISOMARCH_VERSION="${PROJECT_VERSION}")
