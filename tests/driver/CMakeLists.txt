cufir_add_unit_test(driver SOURCES command_line.c LIBRARIES cufir-driver)
