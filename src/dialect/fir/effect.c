// The effects of FIR operations that depend on their operands.
#include "interfaces/effect.h"

#include "dialect/fir/types.h"
#include "ops/fir.h"

// The descriptor is given by value or by its address.
void fir_descriptor_effects(const Operation *operation, EffectSink *sink) {
  Value *descriptor = operation_operand(operation, 0);
  if (type_is_reference(descriptor->type)) {
    effect_add(sink, EFFECT_READ, descriptor);
  }
}

// Making and ending a local copy of anything but a number may run a finalizer.
void fir_concurrent_loop_effects(const Operation *operation, EffectSink *sink) {
  UseRange locals = fir_do_concurrent_loop_local_vars(operation);
  for (uint32_t i = 0; i < locals.count; i++) {
    if (!fir_is_trivial(fortran_data(locals.items[i].value->type).element)) {
      sink->set = EFFECTS_ALL;
    }
  }
}
