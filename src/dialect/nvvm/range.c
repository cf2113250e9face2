// The ranges of the special registers that flang reads, as CUDA defines them.
#include "interfaces/range.h"

enum { WARP_SIZE = 32, MOST_THREADS = 1024 };

IntegerRange nvvm_range_of_register(const Operation *operation, const Value *value,
                                    RangeQuery *query) {
  (void)query;
  IntegerRange range = range_constant(WARP_SIZE, 32);
  if (operation->opcode != OP_NVVM_READ_PTX_SREG_WARPSIZE) {
    bool is_lane = operation->opcode == OP_NVVM_READ_PTX_SREG_LANEID;
    range = range_unsigned(0, (is_lane ? WARP_SIZE : MOST_THREADS) - 1, 32);
  }
  return range_resize(range, range_width(value->type), false);
}
