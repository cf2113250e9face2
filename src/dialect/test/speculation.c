// Lets a regression case make speculation depend on an operand.
#include "interfaces/speculation.h"

bool test_has_constant_operand(const Operation *operation) {
  return value_constant(operation_operand(operation, 0)) != NULL;
}
