cufir_add_unit_test(range-rules SOURCES rules.c samples.c LIBRARIES cufir-internal)
