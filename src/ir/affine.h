// Affine expressions. Each is an attribute whose `code` is an AffineKind. A leaf has its position
// or value in `bits`; the others have their two operands in `elements`. Building one simplifies it
// the way MLIR does, so that maps print alike.
#ifndef CUFIR_IR_AFFINE_H
#define CUFIR_IR_AFFINE_H

#include "ir/attribute.h"

typedef enum AffineKind {
  AFFINE_ADD,
  AFFINE_MULTIPLY,
  AFFINE_MODULO,
  AFFINE_FLOOR_DIVIDE,
  AFFINE_CEILING_DIVIDE,
  AFFINE_CONSTANT,
  AFFINE_DIMENSION,
  AFFINE_SYMBOL,
} AffineKind;

const Attribute *affine_leaf(Context *context, AffineKind kind, int64_t value);
const Attribute *affine_binary(Context *context, AffineKind kind, const Attribute *left,
                               const Attribute *right);
const Attribute *affine_negate(Context *context, const Attribute *expression);
const Attribute *affine_map(Context *context, uint32_t dimensions, uint32_t symbols,
                            AttributeList results);

// Whether no dimension occurs in it.
bool affine_is_symbolic(const Attribute *expression);

static inline int64_t affine_value(const Attribute *leaf) {
  return (int64_t)leaf->bits;
}

static inline const Attribute *affine_left(const Attribute *expression) {
  return expression->elements.items[0];
}

static inline const Attribute *affine_right(const Attribute *expression) {
  return expression->elements.items[1];
}

// Of a map or a set. Operands give the dimensions first, and then the symbols.
static inline uint32_t affine_dimension_count(const Attribute *map) {
  return map->code;
}

static inline uint32_t affine_symbol_count(const Attribute *map) {
  return (uint32_t)map->bits;
}

#endif
