// Tells whether subscripts are constants within their bounds.
#include "dialect/fir/variable.h"

enum { MAX_CONVERSIONS = 3 };

bool fir_constant_integer(const Value *value, SignedBits *integer) {
  uint32_t narrowest = BITS_WIDTH;
  for (int i = 0; i <= MAX_CONVERSIONS; i++) {
    const Type *type = value->type;
    if (!type_is_integer_or_index(type) || type->signedness != SIGNLESS || type->width <= 1) {
      return false;
    }
    narrowest = type->width < narrowest ? type->width : narrowest;
    const Operation *conversion = value_defined_by(value, OP_FIR_CONVERT);
    if (!conversion) {
      return value_constant_integer(value, integer) &&
             bits_signed(bits_truncate((Bits)*integer, narrowest), narrowest) == *integer;
    }
    value = operation_operand(conversion, 0);
  }
  return false;
}

bool fir_is_nonzero_constant(const Value *value) {
  SignedBits integer = 0;
  return fir_constant_integer(value, &integer) && integer != 0;
}

bool fir_subscripts_are_within(const Type *array, UseRange subscripts) {
  if (array->kind != TYPE_FIR_ARRAY || array->shape.rank != subscripts.count) {
    return false;
  }
  for (uint32_t i = 0; i < subscripts.count; i++) {
    SignedBits subscript = 0;
    if (!fir_constant_integer(subscripts.items[i].value, &subscript) || subscript < 1 ||
        subscript > array->shape.extents[i]) {
      return false;
    }
  }
  return true;
}
