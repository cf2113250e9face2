// --lower-affine: each affine operation becomes the arithmetic of its maps, followed by its
// counterpart in scf or memref. Regions are moved, not copied.
#include "dialect/arith/build.h"
#include "ir/affine.h"
#include "ir/diagnostic.h"
#include "ir/edit.h"
#include "ops/affine.h"
#include "ops/arith.h"
#include "ops/memref.h"
#include "ops/scf.h"
#include "transform/pass.h"

typedef struct Lowering {
  Builder builder;
  Arena *scratch;
  bool has_bad_divisor;
} Lowering;

static Value *build_product(Builder *builder, Value *left, Value *right) {
  Value *product = arith_build_binary(builder, OP_ARITH_MULI, left, right);
  value_definition(product)->properties[ARITH_MULI_OVERFLOW_FLAGS] =
      attribute_enum(builder->context, ENUM_ARITH_OVERFLOW, ARITH_OVERFLOW_NSW);
  return product;
}

// The divisors of the next three are positive, and arith's division rounds towards zero.
static Value *build_modulo(Builder *builder, Value *dividend, Value *divisor) {
  Value *remainder = arith_build_binary(builder, OP_ARITH_REMSI, dividend, divisor);
  Value *zero = arith_build_index(builder, 0);
  Value *is_negative = arith_build_compare(builder, ARITH_INTEGER_PREDICATE_SLT, remainder, zero);
  Value *raised = arith_build_binary(builder, OP_ARITH_ADDI, remainder, divisor);
  return arith_build_select(builder, is_negative, raised, remainder);
}

// For a negative dividend, -1 - (-1 - dividend) / divisor.
static Value *build_floor_division(Builder *builder, Value *dividend, Value *divisor) {
  Value *zero = arith_build_index(builder, 0);
  Value *minus_one = arith_build_index(builder, -1);
  Value *is_negative = arith_build_compare(builder, ARITH_INTEGER_PREDICATE_SLT, dividend, zero);
  Value *mirrored = arith_build_binary(builder, OP_ARITH_SUBI, minus_one, dividend);
  Value *magnitude = arith_build_select(builder, is_negative, mirrored, dividend);
  Value *quotient = arith_build_binary(builder, OP_ARITH_DIVSI, magnitude, divisor);
  Value *restored = arith_build_binary(builder, OP_ARITH_SUBI, minus_one, quotient);
  return arith_build_select(builder, is_negative, restored, quotient);
}

// For a positive dividend, (dividend - 1) / divisor + 1; otherwise -(-dividend / divisor).
static Value *build_ceiling_division(Builder *builder, Value *dividend, Value *divisor) {
  Value *zero = arith_build_index(builder, 0);
  Value *one = arith_build_index(builder, 1);
  Value *is_at_most_zero =
      arith_build_compare(builder, ARITH_INTEGER_PREDICATE_SLE, dividend, zero);
  Value *negated = arith_build_binary(builder, OP_ARITH_SUBI, zero, dividend);
  Value *lowered = arith_build_binary(builder, OP_ARITH_SUBI, dividend, one);
  Value *magnitude = arith_build_select(builder, is_at_most_zero, negated, lowered);
  Value *quotient = arith_build_binary(builder, OP_ARITH_DIVSI, magnitude, divisor);
  Value *restored = arith_build_binary(builder, OP_ARITH_SUBI, zero, quotient);
  Value *raised = arith_build_binary(builder, OP_ARITH_ADDI, quotient, one);
  return arith_build_select(builder, is_at_most_zero, restored, raised);
}

static Value *expand(Lowering *lowering, const Attribute *expression, const Attribute *map,
                     UseRange inputs) {
  Builder *builder = &lowering->builder;
  AffineKind kind = expression->code;
  if (kind == AFFINE_CONSTANT) {
    return arith_build_index(builder, affine_value(expression));
  }
  if (kind == AFFINE_DIMENSION || kind == AFFINE_SYMBOL) {
    uint32_t first = kind == AFFINE_SYMBOL ? affine_dimension_count(map) : 0;
    return inputs.items[first + affine_value(expression)].value;
  }
  Value *left = expand(lowering, affine_left(expression), map, inputs);
  Value *right = expand(lowering, affine_right(expression), map, inputs);
  if (kind == AFFINE_ADD) {
    return arith_build_binary(builder, OP_ARITH_ADDI, left, right);
  }
  if (kind == AFFINE_MULTIPLY) {
    return build_product(builder, left, right);
  }
  const Attribute *divisor = affine_right(expression);
  lowering->has_bad_divisor |= divisor->code == AFFINE_CONSTANT && affine_value(divisor) <= 0;
  if (kind == AFFINE_MODULO) {
    return build_modulo(builder, left, right);
  }
  return kind == AFFINE_FLOOR_DIVIDE ? build_floor_division(builder, left, right)
                                     : build_ceiling_division(builder, left, right);
}

static ValueList expand_map(Lowering *lowering, const Attribute *map, UseRange inputs) {
  Value **results = ARENA_ARRAY(lowering->scratch, Value *, map->elements.count);
  for (size_t i = 0; i < map->elements.count; i++) {
    results[i] = expand(lowering, map->elements.items[i], map, inputs);
  }
  return (ValueList){results, map->elements.count};
}

// `combine` is OP_ARITH_MINSI or OP_ARITH_MAXSI.
static Value *expand_extremum(Lowering *lowering, Opcode combine, const Attribute *map,
                              UseRange inputs) {
  ValueList candidates = expand_map(lowering, map, inputs);
  Value *extremum = candidates.items[0];
  for (size_t i = 1; i < candidates.count; i++) {
    extremum = arith_build_binary(&lowering->builder, combine, extremum, candidates.items[i]);
  }
  return extremum;
}

static Value *expand_condition(Lowering *lowering, const Attribute *set, UseRange inputs) {
  Builder *builder = &lowering->builder;
  Value *zero = arith_build_index(builder, 0);
  Value *all = NULL;
  for (size_t i = 0; i < set->elements.count; i++) {
    Value *value = expand(lowering, set->elements.items[i], set, inputs);
    uint32_t predicate =
        set->text.data[i] == '=' ? ARITH_INTEGER_PREDICATE_EQ : ARITH_INTEGER_PREDICATE_SGE;
    Value *holds = arith_build_compare(builder, predicate, value, zero);
    all = all ? arith_build_binary(builder, OP_ARITH_ANDI, all, holds) : holds;
  }
  return all ? all : arith_build_constant(builder, attribute_bool(builder->context, true));
}

// Builds the counterpart, which takes over the results and regions.
static Operation *replace(Lowering *lowering, Operation *old, Blueprint *counterpart) {
  counterpart->results =
      value_list_types(lowering->scratch, operation_result_values(lowering->scratch, old));
  Operation *new = build(&lowering->builder, counterpart);
  for (uint32_t i = 0; i < old->result_count; i++) {
    value_replace_uses(operation_result(old, i), operation_result(new, i));
  }
  for (uint32_t i = 0; i < old->region_count; i++) {
    region_move_blocks(operation_region(old, i), operation_region(new, i), NULL);
  }
  return new;
}

static Operation *lower_for(Lowering *lowering, Operation *loop) {
  Value *lower = expand_extremum(lowering, OP_ARITH_MAXSI, affine_for_lower_bound_map(loop),
                                 affine_for_lower_bound_operands(loop));
  Value *upper = expand_extremum(lowering, OP_ARITH_MINSI, affine_for_upper_bound_map(loop),
                                 affine_for_upper_bound_operands(loop));
  Value *step = arith_build_constant(&lowering->builder, affine_for_step(loop));
  ValueList carried = use_range_values(lowering->scratch, affine_for_inits(loop));
  return replace(lowering, loop,
                 &(Blueprint){.opcode = OP_SCF_FOR,
                              .operands = {VALUES(lower), VALUES(upper), VALUES(step), carried}});
}

static Operation *lower_if(Lowering *lowering, Operation *op) {
  Value *condition = expand_condition(lowering, affine_if_condition(op), operation_operands(op));
  return replace(lowering, op, &(Blueprint){.opcode = OP_SCF_IF, .operands = {VALUES(condition)}});
}

static Operation *lower_yield(Lowering *lowering, Operation *op) {
  ValueList values = use_range_values(lowering->scratch, operation_operands(op));
  return replace(lowering, op, &(Blueprint){.opcode = OP_SCF_YIELD, .operands = {values}});
}

static Operation *lower_load(Lowering *lowering, Operation *op) {
  ValueList subscripts = expand_map(lowering, affine_load_map(op), affine_load_indices(op));
  return replace(lowering, op,
                 &(Blueprint){.opcode = OP_MEMREF_LOAD,
                              .operands = {VALUES(affine_load_memref(op)), subscripts}});
}

static Operation *lower_store(Lowering *lowering, Operation *op) {
  ValueList subscripts = expand_map(lowering, affine_store_map(op), affine_store_indices(op));
  return replace(lowering, op,
                 &(Blueprint){.opcode = OP_MEMREF_STORE,
                              .operands = {VALUES(affine_store_value(op)),
                                           VALUES(affine_store_memref(op)), subscripts}});
}

// affine.apply is the extremum of its one result.
static Operation *lower_value(Lowering *lowering, Operation *op) {
  Opcode combine = op->opcode == OP_AFFINE_MIN ? OP_ARITH_MINSI : OP_ARITH_MAXSI;
  value_replace_uses(
      operation_result(op, 0),
      expand_extremum(lowering, combine, operation_attribute(op, "map"), operation_operands(op)));
  return op;
}

// Returns the operation from which the walk goes on.
typedef Operation *Rule(Lowering *lowering, Operation *operation);

static Rule *rule_for(const Operation *operation) {
  switch (operation->opcode) {
  case OP_AFFINE_FOR:
    return lower_for;
  case OP_AFFINE_IF:
    return lower_if;
  case OP_AFFINE_YIELD:
    return operation_parent(operation)->opcode == OP_UNREGISTERED ? NULL : lower_yield;
  case OP_AFFINE_LOAD:
    return lower_load;
  case OP_AFFINE_STORE:
    return lower_store;
  case OP_AFFINE_APPLY:
  case OP_AFFINE_MIN:
  case OP_AFFINE_MAX:
    return lower_value;
  default:
    return NULL;
  }
}

static PassResult run_lower_affine(PassRun *run, Operation *root) {
  bool has_changed = false;
  Operation *operation = operation_walk_next(root, root);
  while (operation) {
    Rule *rule = rule_for(operation);
    if (!rule) {
      operation = operation_walk_next(operation, root);
      continue;
    }
    Lowering lowering = {builder_before(run->context, operation), run->scratch, false};
    Operation *counterpart = rule(&lowering, operation);
    if (lowering.has_bad_divisor) {
      report_operation_error(run->context, operation, "divides by a constant that is not positive");
      return PASS_FAILED;
    }
    Operation *next =
        operation_walk_next(counterpart->region_count ? counterpart : operation, root);
    operation_erase(operation);
    operation = next;
    has_changed = true;
  }
  return pass_result(has_changed);
}

const Pass LOWER_AFFINE_PASS = {
    .name = "lower-affine",
    .summary = "Turn affine operations into arith, scf and memref",
    .run = run_lower_affine,
};
