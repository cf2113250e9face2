// What the libFuzzer targets share.
#ifndef CUFIR_TESTS_FUZZ_HARNESS_H
#define CUFIR_TESTS_FUZZ_HARNESS_H

#include "text/text.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses the names.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
// NOLINTEND(readability-identifier-naming)

// Calls `use` on the input's module if it parses and verifies.
void with_module(Text input, void (*use)(Context *context, Operation *module));

// Aborts unless the printed module parses, verifies and prints as the same text.
void check_round_trip(Context *context, Operation *module, PrintOptions options);

#endif
