// Finds in a source what flang would compile wrongly, leaving no trace for a later stage to see.
#ifndef CUFIR_DRIVER_SCREENING_H
#define CUFIR_DRIVER_SCREENING_H

#include "support/text.h"

// The line of the first kernel loop that is a DO CONCURRENT with a mask, which flang 22 drops; or
// 0.
size_t find_masked_kernel_loop(Arena *arena, Text source);

#endif
