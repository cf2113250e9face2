// Simplifying waits, barriers, copies and launches. A launch that does nothing needs no rule: it
// has the effects of its body, and goes as any dead operation does.
#include "dialect/memref/canonicalize.h"
#include "dialect/arith/fold.h"
#include "interfaces/rewrite.h"
#include "ops/gpu.h"

// A token from a wait for nothing is ready at once.
static bool drop_ready_tokens(Rewriter *rewriter, Operation *wait) {
  VECTOR(Value *) pending = {0};
  for (uint32_t i = 0; i < wait->operand_count; i++) {
    const Operation *source = operand_defined_by(wait, i, OP_GPU_WAIT);
    if (!source || source->operand_count > 0) {
      VECTOR_PUSH(rewriter->scratch, &pending, operation_operand(wait, i));
    }
  }
  return pending.count < wait->operand_count &&
         rewriter_set_group(rewriter, wait, GPU_WAIT_ASYNC_DEPENDENCIES,
                            (ValueList){pending.items, pending.count});
}

bool gpu_rewrite_wait(Rewriter *rewriter, Operation *operation) {
  bool is_async = operation->result_count > 0;
  if (is_async ? operation_is_unused(operation) : operation->operand_count == 0) {
    return rewriter_erase(rewriter, operation);
  }
  return drop_ready_tokens(rewriter, operation) ||
         (is_async && operation->operand_count == 1 &&
          rewriter_replace(rewriter, operation, VALUES(left_of(operation))));
}

static bool is_same_barrier(const Operation *barrier, const Operation *other) {
  return other && other->opcode == barrier->opcode && other->attributes == barrier->attributes;
}

bool gpu_rewrite_barrier(Rewriter *rewriter, Operation *operation) {
  return (is_same_barrier(operation, operation->next) ||
          is_same_barrier(operation, operation->previous)) &&
         rewriter_erase(rewriter, operation);
}

bool gpu_rewrite_memcpy(Rewriter *rewriter, Operation *operation) {
  UseRange tokens = gpu_memcpy_async_dependencies(operation);
  Use *to = operation_group(operation, GPU_MEMCPY_DST).items;
  Use *from = operation_group(operation, GPU_MEMCPY_SRC).items;
  // The token that the copy waited for must be able to stand for the one that it gave.
  if (tokens.count == operation->result_count && memref_is_never_read(to->value, to)) {
    return rewriter_replace(rewriter, operation, use_range_values(rewriter->scratch, tokens));
  }
  return memref_skip_cast(rewriter, to, from) || memref_skip_cast(rewriter, from, to);
}

bool gpu_rewrite_memset(Rewriter *rewriter, Operation *operation) {
  return memref_skip_cast(rewriter, operation_group(operation, GPU_MEMSET_DST).items, NULL);
}

// Along a dimension of size 1 the id is 0. The ids are the first arguments, in the sizes' order.
bool gpu_rewrite_launch(Rewriter *rewriter, Operation *operation) {
  ValueList ids = block_arguments(gpu_launch_body(operation)->first);
  bool has_changed = false;
  for (uint32_t group = GPU_LAUNCH_GRID_SIZE_X; group <= GPU_LAUNCH_BLOCK_SIZE_Z; group++) {
    Value *id = ids.items[group - GPU_LAUNCH_GRID_SIZE_X];
    if (id->uses && is_integer_constant(operation_group_value(operation, group), 1)) {
      has_changed = rewriter_replace_uses(rewriter, id, arith_build_index(&rewriter->builder, 0));
    }
  }
  return has_changed;
}

// Every thread of a launch runs its first block.
static bool mark_uniform(Rewriter *rewriter, Operation *reduction, uint32_t slot) {
  return !reduction->properties[slot] && operation_parent(reduction)->opcode == OP_GPU_LAUNCH &&
         !reduction->block->previous &&
         rewriter_set_property(rewriter, reduction, slot,
                               attribute_unit(rewriter->builder.context));
}

bool gpu_rewrite_all_reduce(Rewriter *rewriter, Operation *operation) {
  return mark_uniform(rewriter, operation, GPU_ALL_REDUCE_UNIFORM);
}

bool gpu_rewrite_subgroup_reduce(Rewriter *rewriter, Operation *operation) {
  const Attribute *cluster = gpu_subgroup_reduce_cluster_size(operation);
  return cluster && cluster->bits == 1
             ? rewriter_replace(rewriter, operation, VALUES(left_of(operation)))
             : mark_uniform(rewriter, operation, GPU_SUBGROUP_REDUCE_UNIFORM);
}

// All the lanes that ran a broadcast have one value already.
bool gpu_rewrite_broadcast(Rewriter *rewriter, Operation *operation) {
  const Operation *inner = operand_defined_by(operation, 0, operation->opcode);
  return inner && inner->block == operation->block &&
         rewriter_replace(rewriter, operation, VALUES(left_of(operation)));
}
