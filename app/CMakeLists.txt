# Each folder may use only those above it.
add_subdirectory(render)
add_subdirectory(output)
add_subdirectory(viewer)
add_subdirectory(cli)
