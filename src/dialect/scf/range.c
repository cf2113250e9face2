// The ranges of the indices of scf's loops, whose steps are required to be positive.
#include "interfaces/range.h"

#include "ops/scf.h"

static IntegerRange range_of_index(const Value *start, const Value *end, const Value *step,
                                   bool is_signed, RangeQuery *query) {
  // Nothing is concluded from a promise that is plainly broken.
  if (is_signed && range_of(query, step).signed_max <= 0) {
    return range_of_type(start);
  }
  return range_counting_below(range_of(query, start), range_of(query, end), is_signed);
}

IntegerRange scf_range_of_for_index(const Operation *operation, const Value *value,
                                    RangeQuery *query) {
  (void)value;
  return range_of_index(scf_for_lower_bound(operation), scf_for_upper_bound(operation),
                        scf_for_step(operation), !scf_for_unsigned_cmp(operation), query);
}

IntegerRange scf_range_of_parallel_index(const Operation *operation, const Value *value,
                                         RangeQuery *query) {
  if (!value->is_argument) {
    return range_of_type(value);
  }
  return range_of_index(scf_parallel_lower_bound(operation).items[value->index].value,
                        scf_parallel_upper_bound(operation).items[value->index].value,
                        scf_parallel_step(operation).items[value->index].value, true, query);
}
