// What every part of the runner shares: memory, and the first error. An error is sticky, like a
// stream's, so a sequence of steps needs one check at its end.
#ifndef CUFIR_CORPUS_CONTEXT_H
#define CUFIR_CORPUS_CONTEXT_H

#include "support/buffer.h"
#include "support/vector.h"

typedef struct Context {
  Arena *arena;
  const char *error; // NULL while all is well
} Context;

typedef VECTOR(const char *) Strings;

// Keeps the message unless there is an earlier one. Returns false.
__attribute__((format(printf, 2, 3))) bool context_fail(Context *context, const char *format, ...);

#endif
