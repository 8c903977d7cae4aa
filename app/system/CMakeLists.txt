file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isomarch_system STATIC ${sources})
target_link_libraries(isomarch_system PUBLIC fmt::fmt Threads::Threads)
target_include_directories(isomarch_system PUBLIC ${PROJECT_SOURCE_DIR})
