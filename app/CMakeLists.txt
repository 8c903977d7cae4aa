# Each folder may use only those above it.
add_subdirectory(device)
add_subdirectory(field)
add_subdirectory(render)
add_subdirectory(formats)
add_subdirectory(jobs)
add_subdirectory(viewer)
add_subdirectory(cli)
