file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(cufir-opgen ${sources})
target_link_libraries(cufir-opgen PRIVATE cufir-support)
set_target_properties(cufir-opgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
