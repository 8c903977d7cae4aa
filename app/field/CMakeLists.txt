file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_field STATIC ${sources})
target_link_libraries(isomarch_field PUBLIC isomarch_device)
