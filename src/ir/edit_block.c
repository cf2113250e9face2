// Changing blocks, their arguments and the regions that hold them.
#include "ir/edit.h"

Block *block_create(Context *context) {
  return ARENA_NEW(context->arena, Block);
}

Value *block_add_argument(Context *context, Block *block, const Type *type, Location location) {
  BlockArgument *argument = ARENA_NEW(context->arena, BlockArgument);
  argument->location = location;
  argument->value = (Value){.type = type,
                            .owner.block = block,
                            .index = block->arguments.count & INT32_MAX,
                            .is_argument = true};
  VECTOR_PUSH(context->arena, &block->arguments, &argument->value);
  return &argument->value;
}

void block_erase_arguments(Block *block, const bool *erased) {
  size_t kept = 0;
  for (size_t i = 0; i < block->arguments.count; i++) {
    if (!erased[i]) {
      block->arguments.items[i]->index = kept & INT32_MAX;
      block->arguments.items[kept++] = block->arguments.items[i];
    }
  }
  block->arguments.count = kept;
}

static void block_detach(Block *block) {
  Region *region = block->region;
  if (!region) {
    return;
  }
  *(block->previous ? &block->previous->next : &region->first) = block->next;
  *(block->next ? &block->next->previous : &region->last) = block->previous;
  block->region = NULL;
  block->previous = block->next = NULL;
}

void block_move(Block *block, Region *region, Block *before) {
  if (block == before) {
    return;
  }
  block_detach(block);
  block->region = region;
  block->next = before;
  block->previous = before ? before->previous : region->last;
  *(block->previous ? &block->previous->next : &region->first) = block;
  *(before ? &before->previous : &region->last) = block;
}

void block_erase(Block *block) {
  while (block->last) {
    operation_erase(block->last);
  }
  block_detach(block);
}

void block_move_operations(Block *from, Block *to, Operation *before) {
  while (from->first) {
    operation_move(from->first, to, before);
  }
}

Block *region_add_block(Context *context, Region *region, TypeList arguments, Location location) {
  Block *block = block_create(context);
  for (size_t i = 0; i < arguments.count; i++) {
    block_add_argument(context, block, arguments.items[i], location);
  }
  block_move(block, region, NULL);
  return block;
}

void region_move_blocks(Region *from, Region *to, Block *before) {
  while (from->first) {
    block_move(from->first, to, before);
  }
}
