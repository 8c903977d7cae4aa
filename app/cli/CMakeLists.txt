find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(isomarch ${sources})
target_link_libraries(isomarch PRIVATE isomarch_viewer CLI11::CLI11)
set_target_properties(isomarch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
