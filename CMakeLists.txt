cmake_minimum_required(VERSION 3.22)
project(isomarch VERSION 0.2.0 DESCRIPTION "GPU ray-marching renderer for signed-distance scenes" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(ISOMARCH_TESTS "Build the tests" ON)
option(ISOMARCH_WERROR "Treat warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${ISOMARCH_WERROR}>:-Werror>)
# GCC reports the unused alternatives of any std::variant that is moved (its bug 80635).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
# From version 13 on, it takes any reference from a call with a temporary argument, such as table["key"], for dangling.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-dangling-reference>)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)

include(cmake/Embed.cmake)

# Each folder may use only those above it.
add_subdirectory(app/system)
add_subdirectory(assets)
add_subdirectory(kernels)
add_subdirectory(scene)
add_subdirectory(app)

if(ISOMARCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/Package.cmake)
