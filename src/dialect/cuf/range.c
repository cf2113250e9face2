// The ranges of the indices of a kernel loop.
#include "interfaces/range.h"

#include "ops/cuf.h"

IntegerRange cuf_range_of_kernel_index(const Operation *operation, const Value *value,
                                       RangeQuery *query) {
  return range_of_nest_index(value, cuf_kernel_lowerbound(operation),
                             cuf_kernel_upperbound(operation), cuf_kernel_step(operation), query);
}
