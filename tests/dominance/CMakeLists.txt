cufir_add_unit_test(dominance SOURCES dominance.c LIBRARIES cufir-internal)
