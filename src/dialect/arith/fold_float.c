// Folds of floating-point arithmetic. Each gives the bits that the operation would, signed zeros
// included, unless its fast-math flags allow otherwise.
#include "dialect/arith/fold.h"
#include "interfaces/fold.h"
#include "ops/arith.h"

#include <math.h>

// -0 counts as less than +0.
static double extremum(double left, double right, bool is_maximum) {
  bool is_less = left < right || (left == right && signbit(left));
  return is_less == is_maximum ? right : left;
}

static double evaluate(Opcode opcode, double left, double right) {
  switch (opcode) {
  case OP_ARITH_ADDF:
    return left + right;
  case OP_ARITH_SUBF:
    return left - right;
  case OP_ARITH_MULF:
    return left * right;
  case OP_ARITH_DIVF:
    return left / right;
  case OP_ARITH_REMF:
    return fmod(left, right);
  default:
    return isunordered(left, right)
               ? NAN
               : extremum(left, right, opcode == OP_ARITH_MAXIMUMF || opcode == OP_ARITH_MAXNUMF);
  }
}

Value *arith_fold_float_constants(Rewriter *rewriter, Operation *operation) {
  double left = 0;
  double right = 0;
  if (is_double_or_narrower(result_type(operation)) && match_float(right_of(operation), &right) &&
      match_float(left_of(operation), &left)) {
    return fold_to_float(rewriter, operation, evaluate(operation->opcode, left, right));
  }
  return fold_poison(rewriter, operation);
}

static Value *fold_identity(Rewriter *rewriter, Operation *operation, double identity) {
  return is_float_constant(right_of(operation), identity)
             ? left_of(operation)
             : arith_fold_float_constants(rewriter, operation);
}

Value *arith_fold_addf(Rewriter *rewriter, Operation *operation) {
  return fold_identity(rewriter, operation, -0.0);
}

Value *arith_fold_subf(Rewriter *rewriter, Operation *operation) {
  return fold_identity(rewriter, operation, 0.0);
}

// For mulf and divf, whose flags are in the same slot.
Value *arith_fold_product(Rewriter *rewriter, Operation *operation) {
  const Attribute *flags = operation->properties[ARITH_MULF_FASTMATH];
  double right = 0;
  if (operation->opcode == OP_ARITH_MULF && attribute_has_flag(flags, ARITH_FASTMATH_NNAN) &&
      attribute_has_flag(flags, ARITH_FASTMATH_NSZ) && match_float(right_of(operation), &right) &&
      right == 0) {
    return right_of(operation);
  }
  const Operation *first = operand_defined_by(operation, 0, OP_ARITH_NEGF);
  const Operation *second = operand_defined_by(operation, 1, OP_ARITH_NEGF);
  if (!first || !second) {
    return fold_identity(rewriter, operation, 1.0);
  }
  Value *result =
      arith_build_binary(&rewriter->builder, operation->opcode, left_of(first), left_of(second));
  value_definition(result)->properties[ARITH_MULF_FASTMATH] = flags;
  return result;
}

Value *arith_fold_float_extremum(Rewriter *rewriter, Operation *operation) {
  Opcode opcode = operation->opcode;
  double right = 0;
  if (left_of(operation) == right_of(operation)) {
    return left_of(operation);
  }
  if (opcode == OP_ARITH_MAXIMUMF || opcode == OP_ARITH_MINIMUMF) {
    return fold_identity(rewriter, operation, opcode == OP_ARITH_MAXIMUMF ? -INFINITY : INFINITY);
  }
  return match_float(right_of(operation), &right) && isnan(right)
             ? left_of(operation)
             : arith_fold_float_constants(rewriter, operation);
}

Value *arith_fold_negf(Rewriter *rewriter, Operation *operation) {
  const Operation *inner = operand_defined_by(operation, 0, OP_ARITH_NEGF);
  Bits bits = 0;
  if (inner) {
    return left_of(inner);
  }
  if (match_bits(left_of(operation), &bits)) {
    Bits sign = (Bits)1 << (scalar_width(result_type(operation)) - 1);
    return fold_to_bits(rewriter, operation, bits ^ sign);
  }
  return fold_poison(rewriter, operation);
}
