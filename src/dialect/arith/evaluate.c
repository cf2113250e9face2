// Integer arithmetic at any width up to 128 bits, without overflow in C itself.
#include "dialect/arith/evaluate.h"

#include "ops/arith.h"

#include <assert.h>

static bool is_negative(Bits bits, uint32_t width) {
  return bits_signed(bits, width) < 0;
}

static Evaluation wrapped(Bits bits, uint32_t width, bool signed_overflow, bool unsigned_overflow) {
  return (Evaluation){.bits = bits_truncate(bits, width),
                      .overflows = (signed_overflow ? ARITH_OVERFLOW_NSW : 0U) |
                                   (unsigned_overflow ? ARITH_OVERFLOW_NUW : 0U)};
}

static Evaluation add(Bits left, Bits right, uint32_t width) {
  Bits sum = bits_truncate(left + right, width);
  return wrapped(sum, width, is_negative((sum ^ left) & (sum ^ right), width), sum < left);
}

static Evaluation subtract(Bits left, Bits right, uint32_t width) {
  Bits difference = bits_truncate(left - right, width);
  return wrapped(difference, width, is_negative((left ^ right) & (left ^ difference), width),
                 left < right);
}

static Bits unsigned_multiply_high(Bits left, Bits right, uint32_t width) {
  Bits low_by_low = (Bits)(uint64_t)left * (uint64_t)right;
  Bits high_by_low = ((left >> 64) * (uint64_t)right) + (low_by_low >> 64);
  Bits low_by_high = ((right >> 64) * (uint64_t)left) + (uint64_t)high_by_low;
  Bits upper = ((left >> 64) * (right >> 64)) + (high_by_low >> 64) + (low_by_high >> 64);
  if (width <= 64) {
    return low_by_low >> width;
  }
  return width >= BITS_WIDTH ? upper : (upper << (BITS_WIDTH - width)) | ((left * right) >> width);
}

Bits arith_multiply_high(Bits left, Bits right, uint32_t width, bool is_signed) {
  Bits high = unsigned_multiply_high(left, right, width);
  if (is_signed) {
    high -= (is_negative(left, width) ? right : 0) + (is_negative(right, width) ? left : 0);
  }
  return bits_truncate(high, width);
}

static Evaluation multiply(Bits left, Bits right, uint32_t width) {
  Bits product = bits_truncate(left * right, width);
  Bits sign_extension = is_negative(product, width) ? bits_mask(width) : 0;
  return wrapped(product, width, arith_multiply_high(left, right, width, true) != sign_extension,
                 arith_multiply_high(left, right, width, false) != 0);
}

static Evaluation divide_unsigned(Opcode opcode, Bits left, Bits right) {
  if (right == 0) {
    return (Evaluation){.outcome = OUTCOME_UNDEFINED};
  }
  Bits remainder = left % right;
  if (opcode == OP_ARITH_REMUI) {
    return (Evaluation){.bits = remainder};
  }
  return (Evaluation){.bits = (left / right) + (opcode == OP_ARITH_CEILDIVUI && remainder != 0),
                      .is_inexact = remainder != 0};
}

static Evaluation divide_signed(Opcode opcode, Bits left, Bits right, uint32_t width) {
  if (right == 0 || (right == bits_mask(width) && left == (Bits)1 << (width - 1))) {
    return (Evaluation){.outcome = OUTCOME_UNDEFINED};
  }
  SignedBits quotient = bits_signed(left, width) / bits_signed(right, width);
  SignedBits remainder = bits_signed(left, width) % bits_signed(right, width);
  if (opcode == OP_ARITH_REMSI) {
    return wrapped((Bits)remainder, width, false, false);
  }
  if (remainder != 0) {
    bool signs_differ = is_negative(left ^ right, width);
    quotient += opcode == OP_ARITH_CEILDIVSI && !signs_differ;
    quotient -= opcode == OP_ARITH_FLOORDIVSI && signs_differ;
  }
  return (Evaluation){.bits = bits_truncate((Bits)quotient, width), .is_inexact = remainder != 0};
}

static Evaluation shift(Opcode opcode, Bits bits, Bits amount, uint32_t width) {
  if (amount >= width) {
    return (Evaluation){.outcome = OUTCOME_POISON};
  }
  if (opcode == OP_ARITH_SHLI) {
    Bits shifted = bits_truncate(bits << amount, width);
    return wrapped(shifted, width,
                   bits_signed(shifted, width) >> amount != bits_signed(bits, width),
                   shifted >> amount != bits);
  }
  Bits shifted =
      opcode == OP_ARITH_SHRSI ? (Bits)(bits_signed(bits, width) >> amount) : bits >> amount;
  return (Evaluation){.bits = bits_truncate(shifted, width),
                      .is_inexact = bits_truncate(bits, (uint32_t)amount) != 0};
}

static Evaluation choose(uint32_t predicate, Bits left, Bits right, uint32_t width) {
  return (Evaluation){.bits = arith_compare(predicate, left, right, width) ? left : right};
}

Evaluation arith_evaluate(Opcode opcode, Bits left, Bits right, uint32_t width) {
  switch (opcode) {
  case OP_ARITH_ADDI:
    return add(left, right, width);
  case OP_ARITH_SUBI:
    return subtract(left, right, width);
  case OP_ARITH_MULI:
    return multiply(left, right, width);
  case OP_ARITH_DIVUI:
  case OP_ARITH_CEILDIVUI:
  case OP_ARITH_REMUI:
    return divide_unsigned(opcode, left, right);
  case OP_ARITH_DIVSI:
  case OP_ARITH_CEILDIVSI:
  case OP_ARITH_FLOORDIVSI:
  case OP_ARITH_REMSI:
    return divide_signed(opcode, left, right, width);
  case OP_ARITH_SHLI:
  case OP_ARITH_SHRSI:
  case OP_ARITH_SHRUI:
    return shift(opcode, left, right, width);
  case OP_ARITH_MAXSI:
    return choose(ARITH_INTEGER_PREDICATE_SGT, left, right, width);
  case OP_ARITH_MAXUI:
    return choose(ARITH_INTEGER_PREDICATE_UGT, left, right, width);
  case OP_ARITH_MINSI:
    return choose(ARITH_INTEGER_PREDICATE_SLT, left, right, width);
  case OP_ARITH_MINUI:
    return choose(ARITH_INTEGER_PREDICATE_ULT, left, right, width);
  case OP_ARITH_ANDI:
    return (Evaluation){.bits = left & right};
  case OP_ARITH_ORI:
    return (Evaluation){.bits = left | right};
  default:
    assert(opcode == OP_ARITH_XORI);
    return (Evaluation){.bits = left ^ right};
  }
}

enum { LESS = 1, EQUAL = 2, GREATER = 4, ANY_ORDER = 7, SIGNED_ORDER = 8 };

// The orders of the operands in which each predicate holds.
static const uint8_t PREDICATE_ORDERS[] = {
    [ARITH_INTEGER_PREDICATE_EQ] = EQUAL,
    [ARITH_INTEGER_PREDICATE_NE] = LESS | GREATER,
    [ARITH_INTEGER_PREDICATE_SLT] = SIGNED_ORDER | LESS,
    [ARITH_INTEGER_PREDICATE_SLE] = SIGNED_ORDER | LESS | EQUAL,
    [ARITH_INTEGER_PREDICATE_SGT] = SIGNED_ORDER | GREATER,
    [ARITH_INTEGER_PREDICATE_SGE] = SIGNED_ORDER | GREATER | EQUAL,
    [ARITH_INTEGER_PREDICATE_ULT] = LESS,
    [ARITH_INTEGER_PREDICATE_ULE] = LESS | EQUAL,
    [ARITH_INTEGER_PREDICATE_UGT] = GREATER,
    [ARITH_INTEGER_PREDICATE_UGE] = GREATER | EQUAL,
};

bool arith_compare(uint32_t predicate, Bits left, Bits right, uint32_t width) {
  uint32_t orders = PREDICATE_ORDERS[predicate];
  if (left == right) {
    return (orders & EQUAL) != 0;
  }
  bool is_less =
      (orders & SIGNED_ORDER) ? bits_signed(left, width) < bits_signed(right, width) : left < right;
  return (orders & (is_less ? LESS : GREATER)) != 0;
}

static uint32_t predicate_with_orders(uint32_t orders) {
  uint32_t predicate = 0;
  while (predicate + 1 < COUNT_OF(PREDICATE_ORDERS) && PREDICATE_ORDERS[predicate] != orders) {
    predicate++;
  }
  return predicate;
}

uint32_t arith_negated_predicate(uint32_t predicate) {
  return predicate_with_orders(PREDICATE_ORDERS[predicate] ^ ANY_ORDER);
}

uint32_t arith_swapped_predicate(uint32_t predicate) {
  uint32_t orders = PREDICATE_ORDERS[predicate];
  bool is_symmetric = !(orders & LESS) == !(orders & GREATER);
  return is_symmetric ? predicate : predicate_with_orders(orders ^ (LESS | GREATER));
}
