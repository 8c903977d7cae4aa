find_package(GTest REQUIRED)

# add_suite(NAME LIBRARIES...) builds tests/NAME/*.cpp into one program, which is one CTest test.
function(add_suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  target_compile_options(${name}_tests PRIVATE -O1)  # Builds in half the time.
  add_test(NAME ${name} COMMAND ${name}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_suite(system isomarch_system)
add_suite(scene isomarch_scene PkgConfig::openexr)

embed_files(render_test_files HEADER tests/render/embedded.hpp FUNCTION test_file
  FILES tests/render/random_tree.lua tests/render/field_test.cl tests/render/sampling_test.cl)
add_suite(render isomarch_render render_test_files)
add_suite(formats isomarch_formats)
add_suite(jobs isomarch_jobs)
add_suite(cli fmt::fmt PkgConfig::openexr PkgConfig::stb)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(cli_tests PRIVATE ISOMARCH_BUILT="$<TARGET_FILE:isomarch>")
add_library(faulty_driver MODULE cli/faulty_driver/faulty_driver.cpp)
target_compile_definitions(cli_tests PRIVATE FAULTY_DRIVER="$<TARGET_FILE:faulty_driver>")
add_dependencies(cli_tests isomarch faulty_driver)
add_test(NAME benchmark COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/benchmark/run --small --check)
set_tests_properties(benchmark PROPERTIES ENVIRONMENT ISOMARCH=$<TARGET_FILE:isomarch>)

find_package(X11 REQUIRED)
add_suite(viewer isomarch_viewer X11::X11 PkgConfig::stb)
target_sources(viewer_tests PRIVATE cli/program.cpp)
target_compile_definitions(viewer_tests PRIVATE ISOMARCH_BUILT="$<TARGET_FILE:isomarch>")
add_dependencies(viewer_tests isomarch)
# Rusticl lacks the functions for sharing altogether.
add_test(NAME viewer_rusticl COMMAND viewer_tests --gtest_filter=*EveryDeviceOpens*)
set_tests_properties(viewer_rusticl PROPERTIES ENVIRONMENT RUSTICL_ENABLE=llvmpipe)

add_subdirectory(fuzz)

find_file(OCLGRIND_RUNTIME liboclgrind-rt.so PATHS /usr/lib /usr/local/lib PATH_SUFFIXES oclgrind)
add_suite(drivers fmt::fmt PkgConfig::stb)
target_sources(drivers_tests PRIVATE cli/program.cpp)
target_include_directories(drivers_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(drivers_tests PRIVATE ISOMARCH_BUILT="$<TARGET_FILE:isomarch>" ISOMARCH_OCLGRIND="${OCLGRIND_RUNTIME}")
add_dependencies(drivers_tests isomarch)
