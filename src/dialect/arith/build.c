// Builders for constants, integer arithmetic, comparisons and casts.
#include "dialect/arith/build.h"

#include "ops/arith.h"

const Attribute *arith_splat(Context *context, const Type *type, Bits bits) {
  const Type *scalar = type_without_vector(type);
  if (scalar != type) {
    Buffer bytes = {.arena = context->arena};
    dense_append_scalar(&bytes, scalar, bits_truncate(bits, scalar->width));
    return dense_create(context, type, buffer_text(&bytes));
  }
  return type->kind == TYPE_FLOAT ? attribute_float(context, type, bits)
                                  : attribute_integer(context, type, (SignedBits)bits);
}

// `scalar`, or a vector or tensor of it if `model` is one.
static const Type *arith_type_like(Context *context, const Type *model, const Type *scalar) {
  if (type_without_vector(model) == model) {
    return scalar;
  }
  Type shaped = *model;
  shaped.element = scalar;
  return type_intern(context, &shaped);
}

Value *arith_build_constant(Builder *builder, const Attribute *value) {
  Blueprint constant = {.opcode = OP_ARITH_CONSTANT,
                        .results = TYPES(value->type),
                        .properties = {[ARITH_CONSTANT_VALUE] = value}};
  return operation_result(build(builder, &constant), 0);
}

Value *arith_build_integer(Builder *builder, const Type *type, SignedBits value) {
  return arith_build_constant(builder, arith_splat(builder->context, type, (Bits)value));
}

Value *arith_build_index(Builder *builder, int64_t value) {
  return arith_build_integer(builder, type_index(builder->context), value);
}

Value *arith_build_binary(Builder *builder, Opcode opcode, Value *left, Value *right) {
  return build_value(builder, opcode, left->type, VALUES(left, right));
}

Value *arith_build_flagged(Builder *builder, Opcode opcode, Value *left, Value *right,
                           uint32_t flags) {
  Value *result = arith_build_binary(builder, opcode, left, right);
  value_definition(result)->properties[ARITH_ADDI_OVERFLOW_FLAGS] =
      attribute_enum(builder->context, ENUM_ARITH_OVERFLOW, flags);
  return result;
}

Value *arith_build_compare(Builder *builder, uint32_t predicate, Value *left, Value *right) {
  Context *context = builder->context;
  Blueprint compare = {
      .opcode = OP_ARITH_CMPI,
      .results = TYPES(arith_type_like(context, left->type, type_integer(context, 1))),
      .operands = {[ARITH_CMPI_LHS] = VALUES(left), [ARITH_CMPI_RHS] = VALUES(right)},
      .properties = {[ARITH_CMPI_PREDICATE] =
                         attribute_enum(context, ENUM_ARITH_INTEGER_PREDICATE, predicate)}};
  return operation_result(build(builder, &compare), 0);
}

Value *arith_build_select(Builder *builder, Value *condition, Value *if_true, Value *if_false) {
  return build_value(builder, OP_ARITH_SELECT, if_true->type, VALUES(condition, if_true, if_false));
}

Value *arith_build_not(Builder *builder, Value *value) {
  Value *ones = arith_build_integer(builder, value->type, -1);
  return arith_build_binary(builder, OP_ARITH_XORI, value, ones);
}

static Value *build_cast(Builder *builder, Value *value, const Type *type, Opcode with_index,
                         Opcode extension) {
  if (value->type == type) {
    return value;
  }
  const Type *from = type_without_vector(value->type);
  const Type *to = type_without_vector(type);
  Opcode opcode = from->width < to->width ? extension : OP_ARITH_TRUNCI;
  if (from->kind == TYPE_INDEX || to->kind == TYPE_INDEX) {
    opcode = with_index;
  }
  return build_value(builder, opcode, type, VALUES(value));
}

Value *arith_build_signed_cast(Builder *builder, Value *value, const Type *type) {
  return build_cast(builder, value, type, OP_ARITH_INDEX_CAST, OP_ARITH_EXTSI);
}

Value *arith_build_unsigned_cast(Builder *builder, Value *value, const Type *type) {
  return build_cast(builder, value, type, OP_ARITH_INDEX_CASTUI, OP_ARITH_EXTUI);
}
