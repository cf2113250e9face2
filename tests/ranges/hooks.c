// The range hooks that do more than call a rule, against what their operations compute. Each
// operation is parsed from text and takes the function's arguments, whose ranges the test chooses.
#include "interfaces/range.h"
#include "interfaces/range_fold.h"
#include "samples.h"
#include "testing.h"
#include "text/text.h"

typedef struct Arguments {
  RangeQuery query;
  Bits values[3];
  IntegerRange ranges[3];
} Arguments;

typedef struct Case {
  const char *text;
  int64_t (*compute)(int64_t first, int64_t second, int64_t third);
} Case;

// What a case computes where its operation is undefined.
#define UNDEFINED INT64_MIN

static IntegerRange answer(RangeQuery *query, const Value *value) {
  return ((Arguments *)query)->ranges[value->index];
}

static int64_t floor_divide(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

static int64_t modulo(int64_t dividend, int64_t divisor) {
  return dividend - floor_divide(dividend, divisor) * divisor;
}

static int64_t hours(int64_t first, int64_t second, int64_t third) {
  return third > 0 ? modulo(first, 24) + modulo(second, third) : UNDEFINED;
}

static int64_t tiles(int64_t first, int64_t second, int64_t third) {
  return third > 0 ? floor_divide(first, 7) * -3 - floor_divide(-second, third) : UNDEFINED;
}

static int64_t least(int64_t first, int64_t second, int64_t third) {
  return first * third < second - 5 ? first * third : second - 5;
}

static int64_t greatest(int64_t first, int64_t second, int64_t third) {
  return first + third > second ? first + third : second;
}

static int64_t chosen(int64_t first, int64_t second, int64_t third) {
  return first ? second : third;
}

static int64_t signed_remainder(int64_t first, int64_t second, int64_t third) {
  (void)third;
  return second ? first % second : UNDEFINED;
}

static int64_t unsigned_remainder(int64_t first, int64_t second, int64_t third) {
  (void)third;
  return second ? (uint8_t)first % (uint8_t)second : UNDEFINED;
}

// Arguments of type i1 and ui8 are passed as unsigned values.
static int64_t converted(int64_t first, int64_t second, int64_t third) {
  (void)second;
  (void)third;
  return first;
}

static const Case CASES[] = {
    {"(%a: index, %b: index, %c: index) {"
     "%r = affine.apply affine_map<(a, b)[c] -> (a mod 24 + b mod c)>(%a, %b)[%c]",
     hours},
    {"(%a: index, %b: index, %c: index) {"
     "%r = affine.apply affine_map<(a, b)[c] -> ((a floordiv 7) * -3 + b ceildiv c)>(%a, %b)[%c]",
     tiles},
    {"(%a: index, %b: index, %c: index) {"
     "%r = affine.min affine_map<(a, b)[c] -> (a * c, b - 5)>(%a, %b)[%c]",
     least},
    {"(%a: index, %b: index, %c: index) {"
     "%r = affine.max affine_map<(a, b)[c] -> (a + c, b)>(%a, %b)[%c]",
     greatest},
    {"(%a: i1, %b: i8, %c: i8) { %r = arith.select %a, %b, %c : i8", chosen},
    {"(%a: i8, %b: i8) { %r = arith.remsi %a, %b : i8", signed_remainder},
    {"(%a: i8, %b: i8) { %r = arith.remui %a, %b : i8", unsigned_remainder},
    {"(%a: i8) { %r = fir.convert %a : (i8) -> index", converted},
    {"(%a: ui8) { %r = fir.convert %a : (ui8) -> i32", converted},
    {"(%a: i1) { %r = fir.convert %a : (i1) -> i32", converted},
    {"(%a: index) { %r = fir.convert %a : (index) -> i8", converted},
};

// The values are small enough for the cases to compute exactly, and their ranges are not.
static int64_t sample_argument(Sampler *sampler, Arguments *arguments, const Value *argument) {
  uint32_t width = argument->type->width;
  Bits bits = bits_truncate((Bits)bits_signed(sample_value(sampler, 10), 10), width);
  arguments->values[argument->index] = bits;
  arguments->ranges[argument->index] = sample_range_around(sampler, bits, width);
  bool is_unsigned = width == 1 || argument->type->signedness == UNSIGNED;
  return is_unsigned ? (int64_t)bits : (int64_t)bits_signed(bits, width);
}

static void check_sample(Sampler *sampler, const Case *test, const Operation *operation) {
  Arguments arguments = {.query = {answer}};
  int64_t inputs[3] = {0};
  for (size_t i = 0; i < operation->block->arguments.count; i++) {
    inputs[i] = sample_argument(sampler, &arguments, operation->block->arguments.items[i]);
  }
  int64_t expected = test->compute(inputs[0], inputs[1], inputs[2]);
  if (expected == UNDEFINED) {
    return;
  }
  const Value *result = operation_result(operation, 0);
  Bits bits = bits_truncate((Bits)expected, result->type->width);
  if (!range_holds(range_hook(operation)(operation, result, &arguments.query), bits)) {
    fail_msg("%s misses %jd", test->text, (intmax_t)expected);
  }
  RangeFoldHook *fold = range_fold_hook(operation);
  const Value *operand = fold ? fold(operation, &arguments.query) : NULL;
  assert_true(!operand || arguments.values[operand->index] == bits);
}

static void check_cases(void *arena) {
  Sampler sampler = {5};
  for (const Case *test = CASES; test < CASES + COUNT_OF(CASES); test++) {
    Text text = text_format(arena, "func.func @f%s\nreturn }", test->text);
    const Operation *module = parse_text(context_create(arena), TEXT("case"), text);
    assert_non_null(module);
    const Operation *operation = operation_walk_next(operation_walk_next(module, module), module);
    for (size_t trial = 0; trial < 20000; trial++) {
      check_sample(&sampler, test, operation);
    }
  }
}

TEST(hooks_hold_what_their_operations_compute) {
  Arena *arena = arena_create_root();
  assert_true(arena_try(arena, check_cases, arena));
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(hooks_hold_what_their_operations_compute)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
