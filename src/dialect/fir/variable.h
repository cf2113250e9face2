// What FIR and HLFIR share about variables and their subscripts.
#ifndef CUFIR_DIALECT_FIR_VARIABLE_H
#define CUFIR_DIALECT_FIR_VARIABLE_H

#include "ir/operation.h"

// Like value_constant_integer, but it also sees through the conversions that flang puts around a
// literal, where they keep its value.
bool fir_constant_integer(const Value *value, SignedBits *integer);

bool fir_is_nonzero_constant(const Value *value);

// Whether constant subscripts, counted from 1, name an element of an array of constant shape.
bool fir_subscripts_are_within(const Type *array, UseRange subscripts);

#endif
