// A division can run anywhere if its divisor is known not to make it trap.
#include "interfaces/speculation.h"

#include "ops/test.h"

static bool constant_may_be(const Attribute *constant, uint32_t width, Bits bits) {
  if (constant->kind != ATTRIBUTE_DENSE) {
    return constant->kind != ATTRIBUTE_INTEGER || constant->bits == bits;
  }
  size_t count = dense_is_splat(constant) ? 1 : dense_count(constant);
  for (size_t i = 0; i < count; i++) {
    if (bits_truncate(dense_bits(constant, i), width) == bits) {
      return true;
    }
  }
  return false;
}

static bool bounds_admit(const Operation *bounds, uint32_t width, Bits bits) {
  SignedBits integer = bits_signed(bits, width);
  return test_with_bounds_umin(bounds)->bits <= bits &&
         bits <= test_with_bounds_umax(bounds)->bits &&
         bits_signed(test_with_bounds_smin(bounds)->bits, width) <= integer &&
         integer <= bits_signed(test_with_bounds_smax(bounds)->bits, width);
}

static bool divisor_may_be(const Operation *division, SignedBits integer) {
  const Value *divisor = operation_operand(division, 1);
  uint32_t width = type_without_vector(divisor->type)->width;
  if (width == 0 || width > BITS_WIDTH) {
    return true;
  }
  Bits bits = bits_truncate((Bits)integer, width);
  const Attribute *constant = value_constant(divisor);
  if (constant) {
    return constant_may_be(constant, width, bits);
  }
  const Operation *bounds = value_defined_by(divisor, OP_TEST_WITH_BOUNDS);
  return !bounds || bounds_admit(bounds, width, bits);
}

bool arith_can_speculate_unsigned_division(const Operation *operation) {
  return !divisor_may_be(operation, 0);
}

// The least integer overflows when it is divided by -1.
bool arith_can_speculate_signed_division(const Operation *operation) {
  return !divisor_may_be(operation, 0) && !divisor_may_be(operation, -1);
}
