// Seeded random functions of (%x: i8, %y: i8, %r: f32). Operands are mostly recent values and
// constants at the edges of their types, which is where folds apply.
#ifndef CUFIR_TESTS_FOLDS_GENERATE_H
#define CUFIR_TESTS_FOLDS_GENERATE_H

#include "support/text.h"

#include <stdint.h>

typedef enum Flavour { INTEGERS, FLOATS, STRUCTURED, BRANCHES } Flavour;

Text generate_function(Arena *arena, Flavour flavour, uint64_t seed);

// The integer operations from two operands to one result. The first FLAGGED take nsw and nuw.
enum { INTEGER_OPERATION_COUNT = 20, FLAGGED = 4 };
extern const char *const INTEGER_OPERATIONS[INTEGER_OPERATION_COUNT];
extern const char *const OVERFLOW_FLAGS[4];

#endif
