// The ranges of FIR's integer conversions and of the indices of its loops.
#include "interfaces/range.h"

#include "ops/fir.h"

// flang extends an i1 and an unsigned integer with zeros, and any other with its sign. Whether a
// conversion to i1 truncates or tests for zero is left open.
IntegerRange fir_range_of_conversion(const Operation *operation, const Value *value,
                                     RangeQuery *query) {
  const Type *from = operation_operand(operation, 0)->type;
  if (!type_is_integer_or_index(from) || !type_is_integer_or_index(value->type) ||
      value->type->width == 1) {
    return range_of_type(value);
  }
  return range_of_first_operand(operation, value, query,
                                from->width != 1 && from->signedness != UNSIGNED);
}

// fir.do_loop and fir.iterate_while both start with the operands for their one index.
IntegerRange fir_range_of_loop_index(const Operation *operation, const Value *value,
                                     RangeQuery *query) {
  return range_of_nest_index(value, operation_group(operation, FIR_DO_LOOP_LOWER_BOUND),
                             operation_group(operation, FIR_DO_LOOP_UPPER_BOUND),
                             operation_group(operation, FIR_DO_LOOP_STEP), query);
}

IntegerRange fir_range_of_concurrent_index(const Operation *operation, const Value *value,
                                           RangeQuery *query) {
  return range_of_nest_index(value, fir_do_concurrent_loop_lower_bound(operation),
                             fir_do_concurrent_loop_upper_bound(operation),
                             fir_do_concurrent_loop_step(operation), query);
}
