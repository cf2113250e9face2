// Finds the functions whose every use is a direct call in sight, so that their signatures can
// change. That rules out a kernel, a function that another module can name, and one whose name any
// other attribute mentions: its address is taken, or it is in a table of type-bound procedures.
#ifndef CUFIR_ANALYSIS_CALLERS_H
#define CUFIR_ANALYSIS_CALLERS_H

#include "ir/operation.h"

typedef struct ClosedFunction {
  Operation *function;
  VECTOR(Operation *) calls; // each with as many arguments and results as the function has
  bool is_open;              // only while the search goes on
} ClosedFunction;

typedef struct ClosedFunctions {
  VECTOR(ClosedFunction *) list;
  PointerMap by_operation; // from each function, and each of its calls
} ClosedFunctions;

// Looks at the functions inside `root`, and never at `root` itself.
ClosedFunctions closed_functions_find(Arena *arena, const Operation *root);

// For a closed function or a call of one; NULL for any other operation.
static inline const ClosedFunction *closed_function_of(const ClosedFunctions *functions,
                                                       const Operation *operation) {
  const ClosedFunction *found = pointer_map_get(&functions->by_operation, operation);
  return found && !found->is_open ? found : NULL;
}

#endif
