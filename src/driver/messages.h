// What the user sees of the tools that the driver runs.
#ifndef CUFIR_DRIVER_MESSAGES_H
#define CUFIR_DRIVER_MESSAGES_H

#include "driver/options.h"

// A line that a shell would read back as these words.
Text messages_quote_command(Arena *arena, Words words);

// Gives MLIR's errors the usual form, FILE:LINE:COLUMN: error: ..., and leaves out LLVM's stack
// dump.
Text messages_tidy(Arena *arena, Text messages);

#endif
