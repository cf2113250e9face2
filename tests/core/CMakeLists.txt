cufir_add_unit_test(containers SOURCES containers.c LIBRARIES cufir-support)
cufir_add_unit_test(numbers SOURCES numbers.c LIBRARIES cufir-support m)
cufir_add_unit_test(editing SOURCES editing.c LIBRARIES cufir-internal)

add_test(NAME differential COMMAND ${PROJECT_SOURCE_DIR}/scripts/differential/run.py host --count 3
                                   --bin ${PROJECT_BINARY_DIR}/bin)
