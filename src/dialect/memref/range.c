// The range of an extent of a memref.
#include "interfaces/range.h"

#include "ops/memref.h"

IntegerRange memref_range_of_extent(const Operation *operation, const Value *value,
                                    RangeQuery *query) {
  uint32_t width = range_width(value->type);
  Shape shape = memref_dim_source(operation)->type->shape;
  IntegerRange position = range_of(query, memref_dim_index(operation));
  IntegerRange any = range_signed(0, largest_signed(width), width);
  IntegerRange range = any;
  for (Bits i = position.unsigned_min; i <= position.unsigned_max && i < shape.rank; i++) {
    int64_t extent = shape.extents[i];
    IntegerRange next = extent == UNKNOWN_EXTENT ? any : range_signed(extent, extent, width);
    range = i == position.unsigned_min ? next : range_union(range, next);
  }
  return range;
}
