cufir_add_unit_test(containers SOURCES containers.c LIBRARIES cufir-support)
cufir_add_unit_test(numbers SOURCES numbers.c LIBRARIES cufir-support m)
cufir_add_unit_test(editing SOURCES editing.c LIBRARIES cufir-internal)
