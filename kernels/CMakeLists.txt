file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.h *.cl)
embed_files(isomarch_kernels HEADER kernels/embedded.hpp FUNCTION kernel_file FILES ${files})

# A file in shapes/ is all that a new shape needs.
file(GLOB shapes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shapes shapes/*.h)
list(TRANSFORM shapes REPLACE "(.+)" "#include \"kernels/shapes/\\1\"" OUTPUT_VARIABLE includes)
list(TRANSFORM shapes REPLACE "(.+)\\.h" "X(\\1)" OUTPUT_VARIABLE names)
list(JOIN includes "\n" includes)
list(JOIN names " " names)
file(CONFIGURE OUTPUT shape_files.inc CONTENT "${includes}\n#define FOR_EACH_SHAPE(X) ${names}\n")
target_include_directories(isomarch_kernels PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(isomarch_kernels PUBLIC glm::glm)
