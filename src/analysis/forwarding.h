// One view of the branch and region-branch interfaces: which operand becomes which value.
#ifndef CUFIR_ANALYSIS_FORWARDING_H
#define CUFIR_ANALYSIS_FORWARDING_H

#include "ir/operation.h"

// `operand` is NULL where an unknown terminator gives the target a value in some way of its own.
typedef void ForwardingVisitor(Use *operand, Value *target, void *data);

// Visits each pair. One operand may be passed to two targets, which are then visited in a row.
void visit_forwarded(const Operation *operation, ForwardingVisitor *visit, void *data);

#endif
