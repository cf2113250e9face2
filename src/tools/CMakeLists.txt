# The commands that stand on the public API.
add_library(cufir-command STATIC command.c)
target_link_libraries(cufir-command PUBLIC cufir::cufir cufir-support)

add_executable(cufir-opt cufir-opt.c expectations.c)
target_link_libraries(cufir-opt PRIVATE cufir-command)
install(TARGETS cufir-opt)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/cufir-translate.c)
  add_executable(cufir-translate cufir-translate.c)
  target_link_libraries(cufir-translate PRIVATE cufir-command cufir-spirv)
  install(TARGETS cufir-translate)
endif()
