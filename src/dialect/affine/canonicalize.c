// Simplifying affine operations. Constant operands and the maps of affine.apply go into the map,
// which then keeps one position for each value that it still uses.
#include "dialect/memref/canonicalize.h"
#include "dialect/arith/fold.h"
#include "interfaces/fold.h"
#include "interfaces/rewrite.h"
#include "ir/affine.h"
#include "ops/affine.h"

// Composing the maps of a long chain could make an expression of exponential size.
enum { DEEPEST_COMPOSITION = 6 };

typedef VECTOR(Value *) Values;

// A map and its operands. Inside the map of an affine.apply, nothing more is composed.
typedef struct Application {
  const Attribute *map;
  UseRange operands;
  bool is_inner;
  bool is_symbol; // its result is used as a symbol, so all its operands must be
} Application;

typedef struct Composer {
  Context *context;
  Arena *arena;
  Values dimensions;
  Values symbols;
} Composer;

static const Attribute *leaf_for(Composer *composer, Value *value, bool is_symbol) {
  Values *values = is_symbol ? &composer->symbols : &composer->dimensions;
  size_t position = 0;
  while (position < values->count && values->items[position] != value) {
    position++;
  }
  if (position == values->count) {
    VECTOR_PUSH(composer->arena, values, value);
  }
  return affine_leaf(composer->context, is_symbol ? AFFINE_SYMBOL : AFFINE_DIMENSION,
                     (int64_t)position);
}

// The affine.apply that gives the value, if its map is worth putting into another.
static const Operation *composable_apply(const Value *value, const Attribute *outer) {
  const Operation *apply = value_defined_by(value, OP_AFFINE_APPLY);
  return apply && affine_apply_map(apply)->depth + outer->depth <= 2 * DEEPEST_COMPOSITION ? apply
                                                                                           : NULL;
}

static const Attribute *compose(Composer *composer, const Application *from,
                                const Attribute *expression) {
  if (expression->code == AFFINE_CONSTANT) {
    return expression;
  }
  if (expression->code != AFFINE_DIMENSION && expression->code != AFFINE_SYMBOL) {
    const Attribute *left = compose(composer, from, affine_left(expression));
    return affine_binary(composer->context, (AffineKind)expression->code, left,
                         compose(composer, from, affine_right(expression)));
  }
  bool is_symbol = expression->code == AFFINE_SYMBOL;
  int64_t position = affine_value(expression) + (is_symbol ? affine_dimension_count(from->map) : 0);
  Value *value = from->operands.items[position].value;
  SignedBits constant = 0;
  if (value_constant_integer(value, &constant)) {
    return affine_leaf(composer->context, AFFINE_CONSTANT, (int64_t)constant);
  }
  const Operation *apply = from->is_inner ? NULL : composable_apply(value, from->map);
  if (!apply) {
    return leaf_for(composer, value, is_symbol || from->is_symbol);
  }
  Application inner = {affine_apply_map(apply), operation_operands(apply), true, is_symbol};
  return compose(composer, &inner, inner.map->elements.items[0]);
}

static bool has_composable_operand(const Application *application) {
  for (uint32_t i = 0; i < application->operands.count; i++) {
    const Value *value = application->operands.items[i].value;
    if (value_constant(value) ? value_defined_by(value, OP_ARITH_CONSTANT) != NULL
                              : composable_apply(value, application->map) != NULL) {
      return true;
    }
  }
  return false;
}

// Serves integer sets too.
static bool compose_map(Rewriter *rewriter, Operation *operation, uint32_t slot, uint32_t group) {
  Application outer = {.map = operation->properties[slot],
                       .operands = operation_group(operation, group)};
  if (!has_composable_operand(&outer)) {
    return false;
  }
  Composer composer = {.context = rewriter->builder.context, .arena = rewriter->scratch};
  Attribute map = *outer.map;
  const Attribute **results = ARENA_ARRAY(composer.arena, const Attribute *, map.elements.count);
  for (size_t i = 0; i < map.elements.count; i++) {
    results[i] = compose(&composer, &outer, map.elements.items[i]);
  }
  map.elements.items = results;
  map.code = (uint32_t)composer.dimensions.count;
  map.bits = composer.symbols.count;
  Values operands = composer.dimensions;
  for (size_t i = 0; i < composer.symbols.count; i++) {
    VECTOR_PUSH(composer.arena, &operands, composer.symbols.items[i]);
  }
  operation->properties[slot] = attribute_intern(composer.context, &map);
  return rewriter_set_group(rewriter, operation, group,
                            (ValueList){operands.items, operands.count});
}

// The least or greatest of a map's results, if they are all constant.
static bool constant_extremum(const Attribute *map, bool is_maximum, int64_t *extremum) {
  for (size_t i = 0; i < map->elements.count; i++) {
    const Attribute *result = map->elements.items[i];
    if (result->code != AFFINE_CONSTANT) {
      return false;
    }
    if (i == 0 || (affine_value(result) > *extremum) == is_maximum) {
      *extremum = affine_value(result);
    }
  }
  return map->elements.count > 0;
}

// These two are for affine.apply, affine.min and affine.max, whose slots agree.
Value *affine_fold_map(Rewriter *rewriter, Operation *operation) {
  const Attribute *map = operation->properties[AFFINE_APPLY_MAP];
  int64_t constant = 0;
  if (constant_extremum(map, operation->opcode == OP_AFFINE_MAX, &constant)) {
    return arith_build_index(&rewriter->builder, constant);
  }
  const Attribute *result = map->elements.count == 1 ? map->elements.items[0] : NULL;
  if (!result || (result->code != AFFINE_DIMENSION && result->code != AFFINE_SYMBOL)) {
    return NULL;
  }
  uint32_t first = result->code == AFFINE_SYMBOL ? affine_dimension_count(map) : 0;
  return operation_operand(operation, first + (size_t)affine_value(result));
}

bool affine_rewrite_map(Rewriter *rewriter, Operation *operation) {
  return compose_map(rewriter, operation, AFFINE_APPLY_MAP, AFFINE_APPLY_MAP_OPERANDS);
}

bool affine_rewrite_load(Rewriter *rewriter, Operation *operation) {
  return memref_skip_cast(rewriter, &operation->operands[AFFINE_LOAD_MEMREF], NULL) ||
         compose_map(rewriter, operation, AFFINE_LOAD_MAP, AFFINE_LOAD_INDICES);
}

bool affine_rewrite_store(Rewriter *rewriter, Operation *operation) {
  return memref_skip_cast(rewriter, &operation->operands[AFFINE_STORE_MEMREF], NULL) ||
         compose_map(rewriter, operation, AFFINE_STORE_MAP, AFFINE_STORE_INDICES);
}

bool affine_rewrite_for(Rewriter *rewriter, Operation *operation) {
  int64_t lower = 0;
  int64_t upper = 0;
  if (constant_extremum(affine_for_lower_bound_map(operation), true, &lower) &&
      constant_extremum(affine_for_upper_bound_map(operation), false, &upper) && lower >= upper) {
    return rewriter_replace(rewriter, operation,
                            use_range_values(rewriter->scratch, affine_for_inits(operation)));
  }
  return compose_map(rewriter, operation, AFFINE_FOR_LOWER_BOUND_MAP,
                     AFFINE_FOR_LOWER_BOUND_OPERANDS) ||
         compose_map(rewriter, operation, AFFINE_FOR_UPPER_BOUND_MAP,
                     AFFINE_FOR_UPPER_BOUND_OPERANDS);
}

static bool take_known_branch(Rewriter *rewriter, Operation *operation) {
  const Attribute *set = affine_if_condition(operation);
  bool is_true = true;
  for (size_t i = 0; i < set->elements.count; i++) {
    const Attribute *constraint = set->elements.items[i];
    if (constraint->code != AFFINE_CONSTANT) {
      is_true = false;
    } else if (set->text.data[i] == '=' ? affine_value(constraint) != 0
                                        : affine_value(constraint) < 0) {
      return rewriter_replace_by_region(rewriter, operation, affine_if_else_region(operation));
    }
  }
  return is_true &&
         rewriter_replace_by_region(rewriter, operation, affine_if_then_region(operation));
}

bool affine_rewrite_if(Rewriter *rewriter, Operation *operation) {
  return take_known_branch(rewriter, operation) ||
         rewriter_erase_empty_region(rewriter, affine_if_else_region(operation)) ||
         compose_map(rewriter, operation, AFFINE_IF_CONDITION, AFFINE_IF_OPERANDS);
}
