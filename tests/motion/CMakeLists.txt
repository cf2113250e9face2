cufir_add_unit_test(motion SOURCES motion.c LIBRARIES cufir-internal)
