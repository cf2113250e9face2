// The operations with which a regression case states a range and reads one back.
#include "interfaces/range.h"

#include "interfaces/range_report.h"
#include "ops/test.h"

// Replaces `bound` if the attribute is an integer, of whatever type.
static Bits stated_bound(const Attribute *attribute, Bits bound, uint32_t width) {
  return bits_truncate(attribute->kind == ATTRIBUTE_INTEGER ? attribute->bits : bound, width);
}

IntegerRange test_range_stated(const Operation *operation, const Value *value, RangeQuery *query) {
  (void)query;
  IntegerRange full = range_of_type(value);
  uint32_t width = full.width;
  IntegerRange stated = {
      stated_bound(test_with_bounds_umin(operation), full.unsigned_min, width),
      stated_bound(test_with_bounds_umax(operation), full.unsigned_max, width),
      bits_signed(stated_bound(test_with_bounds_smin(operation), (Bits)full.signed_min, width),
                  width),
      bits_signed(stated_bound(test_with_bounds_smax(operation), (Bits)full.signed_max, width),
                  width),
      width};
  return range_intersection(full, stated);
}

IntegerRange test_range_reflected(const Operation *operation, const Value *value,
                                  RangeQuery *query) {
  return range_of_first_operand(operation, value, query, true);
}

static bool report_bound(Context *context, Operation *operation, uint32_t slot,
                         Signedness signedness, SignedBits bound) {
  Type type = *type_without_vector(operation_result(operation, 0)->type);
  if (type.kind == TYPE_INTEGER) {
    type.signedness = signedness;
  }
  const Attribute *old = operation->properties[slot];
  operation->properties[slot] = attribute_integer(context, type_intern(context, &type), bound);
  return operation->properties[slot] != old;
}

bool test_report_range(Context *context, Operation *operation, RangeQuery *query) {
  const Value *value = test_reflect_bounds_value(operation);
  if (!range_width(value->type)) {
    return false;
  }
  IntegerRange range = range_of(query, value);
  bool has_changed = report_bound(context, operation, TEST_REFLECT_BOUNDS_UMIN, UNSIGNED,
                                  (SignedBits)range.unsigned_min);
  has_changed |= report_bound(context, operation, TEST_REFLECT_BOUNDS_UMAX, UNSIGNED,
                              (SignedBits)range.unsigned_max);
  has_changed |=
      report_bound(context, operation, TEST_REFLECT_BOUNDS_SMIN, SIGNED, range.signed_min);
  has_changed |=
      report_bound(context, operation, TEST_REFLECT_BOUNDS_SMAX, SIGNED, range.signed_max);
  return has_changed;
}
