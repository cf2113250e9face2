// The `cufir` command: a Fortran compiler made of flang's front end, cufir-opt, cufir-translate,
// flang's code generator and the linker.
#ifndef CUFIR_DRIVER_DRIVER_H
#define CUFIR_DRIVER_DRIVER_H

// Returns the exit status: 0, 1 if the program cannot be built, or 2 if the command line is wrong.
int driver_main(int argument_count, char **arguments);

#endif
