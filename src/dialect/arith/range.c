// The range hooks of arith.
#include "interfaces/range.h"

#include "dialect/arith/range_rules.h"
#include "interfaces/range_fold.h"
#include "ops/arith.h"

static IntegerRange range_of_operand(const Operation *operation, size_t index, RangeQuery *query) {
  return range_of(query, operation_operand(operation, index));
}

IntegerRange arith_range_of_constant(const Operation *operation, const Value *value,
                                     RangeQuery *query) {
  (void)query;
  const Attribute *constant = arith_constant_value(operation);
  uint32_t width = range_width(value->type);
  if (constant->kind == ATTRIBUTE_INTEGER) {
    return range_constant(constant->bits, width);
  }
  if (constant->kind != ATTRIBUTE_DENSE || constant->text.length == 0) {
    return range_full(width);
  }
  IntegerRange range = range_constant(dense_bits(constant, 0), width);
  size_t count = dense_is_splat(constant) ? 1 : dense_count(constant);
  for (size_t i = 1; i < count; i++) {
    range = range_union(range, range_constant(dense_bits(constant, i), width));
  }
  return range;
}

static IntegerRange binary(const Operation *operation, uint32_t flags, RangeQuery *query) {
  return arith_range_binary(operation->opcode, flags, range_of_operand(operation, 0, query),
                            range_of_operand(operation, 1, query));
}

IntegerRange arith_range_of_binary(const Operation *operation, const Value *value,
                                   RangeQuery *query) {
  (void)value;
  return binary(operation, 0, query);
}

// The four operations that can wrap have their flags in the same slot.
IntegerRange arith_range_of_wrapping(const Operation *operation, const Value *value,
                                     RangeQuery *query) {
  (void)value;
  return binary(operation, (uint32_t)operation->properties[ARITH_ADDI_OVERFLOW_FLAGS]->bits, query);
}

IntegerRange arith_range_of_comparison(const Operation *operation, const Value *value,
                                       RangeQuery *query) {
  if (!range_width(arith_cmpi_lhs(operation)->type)) {
    return range_of_type(value);
  }
  return arith_range_compare((uint32_t)arith_cmpi_predicate(operation)->bits,
                             range_of_operand(operation, 0, query),
                             range_of_operand(operation, 1, query));
}

IntegerRange arith_range_of_signed_cast(const Operation *operation, const Value *value,
                                        RangeQuery *query) {
  return range_of_first_operand(operation, value, query, true);
}

IntegerRange arith_range_of_unsigned_cast(const Operation *operation, const Value *value,
                                          RangeQuery *query) {
  return range_of_first_operand(operation, value, query, false);
}

Value *arith_range_fold_select(const Operation *operation, RangeQuery *query) {
  Bits condition = 0;
  if (!range_is_constant(range_of(query, arith_select_condition(operation)), &condition)) {
    return NULL;
  }
  return condition ? arith_select_true_value(operation) : arith_select_false_value(operation);
}

IntegerRange arith_range_of_select(const Operation *operation, const Value *value,
                                   RangeQuery *query) {
  (void)value;
  const Value *chosen = arith_range_fold_select(operation, query);
  return chosen ? range_of(query, chosen)
                : range_union(range_of(query, arith_select_true_value(operation)),
                              range_of(query, arith_select_false_value(operation)));
}

// A dividend that stays below a constant divisor is its own remainder.
Value *arith_range_fold_remainder(const Operation *operation, RangeQuery *query) {
  Value *dividend = operation_operand(operation, 0);
  Bits divisor = 0;
  if (!range_width(dividend->type) ||
      !range_is_constant(range_of_operand(operation, 1, query), &divisor)) {
    return NULL;
  }
  IntegerRange range = range_of(query, dividend);
  bool is_below =
      operation->opcode == OP_ARITH_REMUI
          ? range.unsigned_max < divisor
          : range_is_non_negative(range) && range.signed_max < bits_signed(divisor, range.width);
  return is_below ? dividend : NULL;
}
