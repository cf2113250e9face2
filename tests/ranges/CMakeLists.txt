cufir_add_unit_test(range-rules SOURCES rules.c samples.c LIBRARIES cufir-internal)
cufir_add_unit_test(range-hooks SOURCES hooks.c samples.c LIBRARIES cufir-internal)
cufir_add_unit_test(range-programs SOURCES programs.c generator.c samples.c LIBRARIES cufir-internal)
