// Fuzzes the parser, the verifier and the printer.
#include "harness.h"

static void print_both_forms(Context *context, Operation *module) {
  check_round_trip(context, module, (PrintOptions){.keeps_fine_floats = true});
  check_round_trip(context, module, (PrintOptions){.is_generic = true, .keeps_fine_floats = true});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  with_module((Text){(const char *)data, size}, print_both_forms);
  return 0;
}
