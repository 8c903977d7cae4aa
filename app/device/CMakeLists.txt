find_package(OpenCL REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_device STATIC ${sources})
target_link_libraries(isomarch_device PUBLIC isomarch_scene OpenCL::OpenCL)
