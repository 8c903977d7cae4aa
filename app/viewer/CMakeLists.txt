find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS GLX EGL)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_program(GLAD glad REQUIRED)

# --reproducible takes the specification from glad's own package instead of the network.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.2 --extensions= --out-path ${glad} c)
add_library(isomarch_glad STATIC ${glad}/src/gl.c)
target_include_directories(isomarch_glad SYSTEM PUBLIC ${glad}/include)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_viewer STATIC ${sources})
target_link_libraries(isomarch_viewer
  PUBLIC isomarch_jobs
  PRIVATE isomarch_glad PkgConfig::imgui glfw OpenGL::GLX OpenGL::EGL ${CMAKE_DL_LIBS})
target_compile_definitions(isomarch_viewer PRIVATE GLFW_INCLUDE_NONE ISOMARCH_FONT="${ISOMARCH_FONT}")
