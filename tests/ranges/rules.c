// Every range rule against direct evaluation: whatever an operation computes from values within
// its operands' ranges lies within the range of its result. At 3 bits that is tried for every pair
// of intervals, at 8 bits for every pair of values, and at greater widths for seeded samples.
#include "dialect/arith/evaluate.h"
#include "dialect/arith/range_rules.h"
#include "ops/arith.h"
#include "samples.h"
#include "testing.h"

static const Opcode WRAPPING[] = {OP_ARITH_ADDI, OP_ARITH_SUBI, OP_ARITH_MULI, OP_ARITH_SHLI};

static const Opcode OTHERS[] = {
    OP_ARITH_DIVUI,      OP_ARITH_DIVSI, OP_ARITH_CEILDIVUI, OP_ARITH_CEILDIVSI,
    OP_ARITH_FLOORDIVSI, OP_ARITH_REMUI, OP_ARITH_REMSI,     OP_ARITH_MINUI,
    OP_ARITH_MINSI,      OP_ARITH_MAXUI, OP_ARITH_MAXSI,     OP_ARITH_ANDI,
    OP_ARITH_ORI,        OP_ARITH_XORI,  OP_ARITH_SHRUI,     OP_ARITH_SHRSI};

typedef struct Operand {
  Bits value;
  IntegerRange range;
} Operand;

static void check_operation(Opcode opcode, uint32_t flags, Operand left, Operand right) {
  uint32_t width = left.range.width;
  Evaluation result = arith_evaluate(opcode, left.value, right.value, width);
  if (result.outcome == OUTCOME_VALUE && !(result.overflows & flags) &&
      !range_holds(arith_range_binary(opcode, flags, left.range, right.range), result.bits)) {
    fail_msg("%s with flags %u misses its result for ...%jx and ...%jx in %u bits",
             OPERATION_DEFINITIONS[opcode].name.data, flags, (uintmax_t)left.value,
             (uintmax_t)right.value, width);
  }
}

static void check_rules(Operand left, Operand right) {
  for (size_t i = 0; i < COUNT_OF(WRAPPING); i++) {
    for (uint32_t flags = 0; flags <= (ARITH_OVERFLOW_NSW | ARITH_OVERFLOW_NUW); flags++) {
      check_operation(WRAPPING[i], flags, left, right);
    }
  }
  for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
    check_operation(OTHERS[i], 0, left, right);
  }
  for (uint32_t predicate = 0; predicate <= ARITH_INTEGER_PREDICATE_UGE; predicate++) {
    assert_true(range_holds(arith_range_compare(predicate, left.range, right.range),
                            arith_compare(predicate, left.value, right.value, left.range.width)));
  }
  IntegerRange both = range_union(left.range, right.range);
  IntegerRange wide = range_widen(left.range, both);
  assert_true(range_holds(both, left.value) && range_holds(both, right.value));
  assert_true(range_equal(range_union(wide, both), wide));
}

static Operand sample_operand(Sampler *sampler, Bits value, uint32_t width) {
  return (Operand){value, sample_range_around(sampler, value, width)};
}

// Each value with each signed and each unsigned interval that holds it. Returns how many.
static size_t list_operands(Operand *operands, uint32_t width) {
  size_t count = 0;
  Bits size = bits_mask(width) + 1;
  SignedBits smallest = smallest_signed(width);
  for (Bits low = 0; low < size; low++) {
    for (Bits high = low; high < size; high++) {
      for (Bits value = low; value <= high; value++) {
        operands[count++] = (Operand){value, range_unsigned(low, high, width)};
        operands[count++] =
            (Operand){value ^ (size / 2),
                      range_signed(smallest + (SignedBits)low, smallest + (SignedBits)high, width)};
      }
    }
  }
  return count;
}

TEST(rules_hold_for_all_intervals_up_to_3_bits) {
  Operand operands[240];
  for (uint32_t width = 1; width <= 3; width++) {
    size_t count = list_operands(operands, width);
    for (size_t pair = 0; pair < count * count; pair++) {
      check_rules(operands[pair / count], operands[pair % count]);
    }
  }
}

TEST(rules_hold_for_all_pairs_of_8_bit_values) {
  Sampler sampler = {8};
  for (Bits pair = 0; pair < 1 << 16; pair++) {
    Operand left = sample_operand(&sampler, pair >> 8, 8);
    check_rules(left, sample_operand(&sampler, pair & 255, 8));
  }
}

TEST(rules_hold_for_wide_values) {
  static const uint32_t WIDTHS[] = {16, 32, 63, 64, 65, 127, 128};
  Sampler sampler = {128};
  for (size_t trial = 0; trial < 14000; trial++) {
    uint32_t width = WIDTHS[trial % COUNT_OF(WIDTHS)];
    Operand left = sample_operand(&sampler, sample_value(&sampler, width), width);
    check_rules(left, sample_operand(&sampler, sample_value(&sampler, width), width));
  }
}

TEST(constants_give_constants) {
  Sampler sampler = {1};
  for (size_t trial = 0; trial < 20000; trial++) {
    Opcode opcode = OTHERS[trial % COUNT_OF(OTHERS)];
    Bits left = sample_value(&sampler, 8);
    Bits right = sample_value(&sampler, 8);
    Evaluation result = arith_evaluate(opcode, left, right, 8);
    IntegerRange range =
        arith_range_binary(opcode, 0, range_constant(left, 8), range_constant(right, 8));
    assert_true(result.outcome != OUTCOME_VALUE ||
                range_equal(range, range_constant(result.bits, 8)));
  }
}

static void check_resizing(Operand operand, uint32_t width) {
  Bits extended = (Bits)bits_signed(operand.value, operand.range.width);
  assert_true(
      range_holds(range_resize(operand.range, width, true), bits_truncate(extended, width)));
  assert_true(
      range_holds(range_resize(operand.range, width, false), bits_truncate(operand.value, width)));
}

TEST(resizing_holds_for_all_8_bit_intervals) {
  for (int low = 0; low < 256; low++) {
    for (int high = low; high < 256; high++) {
      IntegerRange as_unsigned = range_unsigned((Bits)low, (Bits)high, 8);
      IntegerRange as_signed = range_signed(low - 128, high - 128, 8);
      uint32_t width = (uint32_t)(1 + (low + high) % 9);
      for (Bits value = (Bits)low; value <= (Bits)high; value++) {
        check_resizing((Operand){value, as_unsigned}, width);
        check_resizing((Operand){value ^ 128, as_signed}, width);
      }
    }
  }
}

TEST(resizing_holds_between_any_widths) {
  Sampler sampler = {2};
  for (size_t trial = 0; trial < 100000; trial++) {
    uint32_t from = 1 + (uint32_t)sample_below(&sampler, BITS_WIDTH);
    Operand operand = sample_operand(&sampler, sample_value(&sampler, from), from);
    check_resizing(operand, 1 + (uint32_t)sample_below(&sampler, BITS_WIDTH));
  }
}

static void check_loops(Operand start, Operand end, Operand step) {
  int first = (int)bits_signed(start.value, 8);
  int last = (int)bits_signed(end.value, 8);
  int stride = (int)bits_signed(step.value, 8);
  IntegerRange through = range_counting_through(start.range, end.range, step.range);
  IntegerRange below = range_counting_below(start.range, end.range, true);
  for (int i = first; stride != 0 && (stride > 0 ? i <= last : i >= last); i += stride) {
    assert_true(range_holds(through, (uint8_t)i));
    assert_true(stride < 0 || i == last || range_holds(below, (uint8_t)i));
  }
  below = range_counting_below(start.range, end.range, false);
  for (Bits i = start.value; step.value != 0 && i < end.value; i += step.value) {
    assert_true(range_holds(below, i));
  }
}

TEST(indices_stay_in_range_for_all_8_bit_bounds) {
  Sampler sampler = {3};
  for (Bits pair = 0; pair < 1 << 16; pair++) {
    Operand start = sample_operand(&sampler, pair >> 8, 8);
    Operand end = sample_operand(&sampler, pair & 255, 8);
    check_loops(start, end, sample_operand(&sampler, sample_value(&sampler, 8), 8));
  }
}

TEST(widening_ends_within_eight_rounds) {
  Sampler sampler = {4};
  for (size_t trial = 0; trial < 200; trial++) {
    IntegerRange range = range_constant(sample_value(&sampler, 32), 32);
    int rounds = 0;
    for (size_t i = 0; i < 100; i++) {
      IntegerRange grown = range_union(range, range_constant(sample_value(&sampler, 32), 32));
      rounds += !range_equal(grown, range);
      range = range_widen(range, grown);
    }
    assert_in_range(rounds, 1, 8);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rules_hold_for_all_intervals_up_to_3_bits),
      cmocka_unit_test(rules_hold_for_all_pairs_of_8_bit_values),
      cmocka_unit_test(rules_hold_for_wide_values),
      cmocka_unit_test(constants_give_constants),
      cmocka_unit_test(resizing_holds_for_all_8_bit_intervals),
      cmocka_unit_test(resizing_holds_between_any_widths),
      cmocka_unit_test(indices_stay_in_range_for_all_8_bit_bounds),
      cmocka_unit_test(widening_ends_within_eight_rounds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
