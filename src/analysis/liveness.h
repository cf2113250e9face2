// Which operations and values a program needs. Everything starts dead, so values that only feed
// each other round a loop or a recursion stay dead. The time is linear.
//
// A value that only passes operands on (an argument, or the result of a region or a call) can be
// spare: it can be erased, together with the operands that are passed to it.
#ifndef CUFIR_ANALYSIS_LIVENESS_H
#define CUFIR_ANALYSIS_LIVENESS_H

#include "analysis/callers.h"

typedef struct Liveness Liveness;

// It borrows the marks of operations and values from the calling pass, for as long as it is used.
Liveness *liveness_analyze(Arena *arena, Operation *root, const ClosedFunctions *functions);

bool liveness_needs(const Liveness *liveness, const Operation *operation);
bool liveness_is_spare(const Liveness *liveness, const Value *value);

// Whether the function's result at this position is spare in all of its calls.
bool liveness_is_spare_result(const Liveness *liveness, const ClosedFunction *function,
                              size_t index);

// Visits the operands that needed operations pass to spare values.
void liveness_visit_spare_operands(const Liveness *liveness, void (*visit)(Use *operand));

#endif
