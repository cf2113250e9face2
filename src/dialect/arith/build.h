// The small pieces of integer arithmetic that passes write. Each adds one operation as it is asked
// for, and leaves simplification to --canonicalize.
#ifndef CUFIR_DIALECT_ARITH_BUILD_H
#define CUFIR_DIALECT_ARITH_BUILD_H

#include "ir/builder.h"

// `value` is an integer, a float or dense elements.
Value *arith_build_constant(Builder *builder, const Attribute *value);

// `type` is an integer or index, or a vector of them, whose elements all get the value.
Value *arith_build_integer(Builder *builder, const Type *type, SignedBits value);
Value *arith_build_index(Builder *builder, int64_t value);

// Any operation whose two operands have the type of its result, such as OP_ARITH_ADDI.
Value *arith_build_binary(Builder *builder, Opcode opcode, Value *left, Value *right);

// An addi, subi, muli or shli with ARITH_OVERFLOW_* flags.
Value *arith_build_flagged(Builder *builder, Opcode opcode, Value *left, Value *right,
                           uint32_t flags);

// `predicate` is an ARITH_INTEGER_PREDICATE_*.
Value *arith_build_compare(Builder *builder, uint32_t predicate, Value *left, Value *right);
Value *arith_build_select(Builder *builder, Value *condition, Value *if_true, Value *if_false);
Value *arith_build_not(Builder *builder, Value *value);

// Converts between signless integers and index, extending with the sign or with zeros. A value
// that already has the type is returned as it is.
Value *arith_build_signed_cast(Builder *builder, Value *value, const Type *type);
Value *arith_build_unsigned_cast(Builder *builder, Value *value, const Type *type);

// The attribute for a scalar of this type, or for a vector or tensor filled with it.
const Attribute *arith_splat(Context *context, const Type *type, Bits bits);

#endif
