// Seeded programs on i8 with branches, loops, conditionals and variables.
#ifndef CUFIR_TESTS_RANGES_GENERATOR_H
#define CUFIR_TESTS_RANGES_GENERATOR_H

#include "samples.h"

// A function of one argument, which passes values to @observe and may never return.
Text generate_program(Arena *arena, Sampler *sampler);

#endif
