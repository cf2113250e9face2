// The rules that follow from an operation's entry in the op table.
#ifndef CUFIR_IR_VERIFY_ENTRY_H
#define CUFIR_IR_VERIFY_ENTRY_H

#include "ir/verify.h"

// Counts, properties, types and parents. It assumes nothing about any other operation.
VerifyHook verify_entry;

// What the `symbol` and `function` traits promise. It runs when the operation's own hook does.
VerifyHook verify_traits;

#endif
