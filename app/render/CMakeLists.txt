file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_render STATIC ${sources})
target_link_libraries(isomarch_render PUBLIC isomarch_field)
