// The effects of atomic and volatile accesses.
#include "interfaces/effect.h"

#include "ops/llvm.h"

// An atomic access may order any other.
void llvm_access_effects(const Operation *operation, EffectSink *sink) {
  const Attribute *ordering = operation_attribute(operation, "ordering");
  if (ordering && ordering->bits != LLVM_ORDERING_NOT_ATOMIC) {
    sink->set = EFFECTS_ALL;
  } else if (operation_attribute(operation, "volatile_") ||
             attribute_has_flag(operation_attribute(operation, "isVolatile"), 1)) {
    sink->set |= EFFECTS_PINNED;
  }
}
