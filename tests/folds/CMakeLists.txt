cufir_add_unit_test(folds SOURCES folds.c generate.c interpret.c LIBRARIES cufir-internal m)
