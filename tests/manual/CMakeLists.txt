# A sanitized library cannot be loaded by the plain program that the library's page builds.
if(NOT CUFIR_SANITIZE)
  add_test(NAME manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples.py ${PROJECT_BINARY_DIR})
  # This and the package test both write the build's list of installed files.
  set_tests_properties(manual PROPERTIES RESOURCE_LOCK installation)
endif()

# After a change to the op table, copy the generated page into docs/.
add_test(NAME dialects-page COMMAND diff ${PROJECT_SOURCE_DIR}/docs/dialects.md
                                         ${PROJECT_BINARY_DIR}/generated/dialects.md)
