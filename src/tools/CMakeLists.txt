# The commands that stand on the public API.
add_library(cufir-command STATIC command.c)
target_link_libraries(cufir-command PUBLIC cufir::cufir cufir-support)

add_executable(cufir-opt cufir-opt.c expectations.c)
target_link_libraries(cufir-opt PRIVATE cufir-command)

add_executable(cufir-translate cufir-translate.c)
target_link_libraries(cufir-translate PRIVATE cufir-command cufir::cufir-spirv)

cufir_find_libraries_at(${binary_to_library} cufir-opt cufir-translate)
cufir_find_libraries_at(. cufir-spirv)
install(TARGETS cufir-opt cufir-translate)
