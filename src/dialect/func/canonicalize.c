// A call of a function that is a constant becomes a direct call.
#include "interfaces/rewrite.h"
#include "ops/func.h"

bool func_rewrite_call_indirect(Rewriter *rewriter, Operation *operation) {
  const Operation *constant = operand_defined_by(operation, 0, OP_FUNC_CONSTANT);
  if (!constant) {
    return false;
  }
  Arena *arena = rewriter->scratch;
  Blueprint call = {
      .opcode = OP_FUNC_CALL,
      .results = result_type(constant)->results,
      .attributes = operation->attributes,
      .operands = {[FUNC_CALL_OPERANDS] =
                       use_range_values(arena, func_call_indirect_callee_operands(operation))},
      .properties = {[FUNC_CALL_CALLEE] = func_constant_value(constant),
                     [FUNC_CALL_ARG_ATTRS] = func_call_indirect_arg_attrs(operation),
                     [FUNC_CALL_RES_ATTRS] = func_call_indirect_res_attrs(operation)}};
  return rewriter_replace(rewriter, operation,
                          operation_result_values(arena, build(&rewriter->builder, &call)));
}
