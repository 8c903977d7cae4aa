# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
set(from ${PROJECT_SOURCE_DIR}/assets/package)
set(made ${PROJECT_BINARY_DIR}/package)
set(data ${CMAKE_INSTALL_DATADIR}/isomarch)
set(docs ${CMAKE_INSTALL_DOCDIR})
set(farm ${PROJECT_SOURCE_DIR}/farm/isomarch-slurm)
file(MAKE_DIRECTORY ${made})

# Installs the link `path`, which leads to `target`. Both are given from the installation prefix.
function(install_link path target)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY ${folder})
  file(CREATE_LINK ${target} ${made}/${name} SYMBOLIC)
  install(FILES ${made}/${name} DESTINATION ${folder})
endfunction()

install(TARGETS isomarch)
install(PROGRAMS ${farm} TYPE BIN)
install(DIRECTORY assets/scenes assets/editor DESTINATION ${data})
install(FILES ${from}/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME isomarch)
install(FILES ${from}/isomarch.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${from}/isomarch.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES ${from}/copyright TYPE DOC)
# The manual's links and commands use the checkout's paths.
install_link(${docs}/assets ${data})
install_link(${docs}/farm/isomarch-slurm ${CMAKE_INSTALL_BINDIR}/isomarch-slurm)
install_link(${docs}/LICENSE ${docs}/copyright)

set(CPACK_PACKAGE_CONTACT "The Isomarch authors <isomarch@example.org>" CACHE STRING "The package's maintainer")
string(TIMESTAMP today "%a, %d %b %Y 00:00:00 +0000" UTC)
file(CONFIGURE OUTPUT ${made}/changelog CONTENT "isomarch (${PROJECT_VERSION}) unstable; urgency=medium

  * Version ${PROJECT_VERSION}. The repository's history lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${today}
")
add_custom_command(OUTPUT ${made}/isomarch.1.gz ${made}/changelog.gz
  COMMAND ${from}/man-page $<TARGET_FILE:isomarch> ${farm} ${data} ${docs} > isomarch.1
  COMMAND gzip -9 --no-name --keep --force isomarch.1 changelog
  DEPENDS isomarch ${from}/man-page ${farm} ${made}/changelog
  WORKING_DIRECTORY ${made} COMMENT "Making the man page" VERBATIM)
add_custom_target(man_page ALL DEPENDS ${made}/isomarch.1.gz)
install(FILES ${made}/changelog.gz TYPE DOC)
install(FILES ${made}/isomarch.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install_link(${CMAKE_INSTALL_MANDIR}/man1/isomarch-slurm.1.gz ${CMAKE_INSTALL_MANDIR}/man1/isomarch.1.gz)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION "Isomarch renders scenes, written in Lua or JSON, with OpenCL on a GPU or CPU.
It has a live viewer, and writes stills and films without a display.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, slurm-client")
include(CPack)
