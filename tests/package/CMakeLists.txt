# A sanitized library cannot be loaded by the plain programs that this test builds.
if(NOT CUFIR_SANITIZE)
  add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(package PROPERTIES RESOURCE_LOCK installation)
endif()

# This keeps the example under the project's warnings and checks.
add_executable(embedding ${PROJECT_SOURCE_DIR}/examples/embedding/embedding.c)
target_link_libraries(embedding PRIVATE cufir::cufir)
add_test(NAME embedding COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/embedding.sh $<TARGET_FILE:embedding>)
