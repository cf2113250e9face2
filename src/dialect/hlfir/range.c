// The ranges of the indices of an elemental expression, which count from 1.
#include "interfaces/range.h"

IntegerRange hlfir_range_of_element_index(const Operation *operation, const Value *value,
                                          RangeQuery *query) {
  (void)operation;
  (void)query;
  uint32_t width = range_width(value->type);
  return range_signed(1, largest_signed(width), width);
}
