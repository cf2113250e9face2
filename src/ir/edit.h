// Changing the IR in place. Use lists and predecessor counts stay right throughout.
#ifndef CUFIR_IR_EDIT_H
#define CUFIR_IR_EDIT_H

#include "ir/operation.h"

// `value` may be NULL, to drop the use.
void use_set(Use *use, Value *value);
void value_replace_uses(Value *from, Value *to);

// Puts the operation before `before`, or at the end of the block if that is NULL. An operation
// that already stands in a block is taken out of it first.
void operation_move(Operation *operation, Block *block, Operation *before);
void operation_detach(Operation *operation);

// Detaches the operation, and drops the operands and successors of it and of all that it holds.
// Whoever still uses its results must go too.
void operation_erase(Operation *root);

// Replaces the operands of one group; the number may change. This invalidates pointers to its uses.
void operation_set_group(Context *context, Operation *operation, uint32_t group, ValueList values);

// Each removes the positions where `erased` is true, which must have no uses, and closes the gaps.
// Pointers to the operation's later uses or results become invalid; block arguments do not move.
void operation_erase_operands(Operation *operation, const bool *erased);
void operation_erase_results(Operation *operation, const bool *erased);
void block_erase_arguments(Block *block, const bool *erased);

void operation_set_successor(Operation *operation, size_t index, Block *successor);

// Sets a property or a dictionary entry by its name in the text; NULL removes it.
void operation_set_attribute(Context *context, Operation *operation, const char *name,
                             const Attribute *value);

Block *block_create(Context *context);
Value *block_add_argument(Context *context, Block *block, const Type *type, Location location);

// Like operation_move, and operation_erase.
void block_move(Block *block, Region *region, Block *before);
void block_erase(Block *block);

// Moves every operation of `from` before `before`, or to the end of `to` if that is NULL.
void block_move_operations(Block *from, Block *to, Operation *before);

// Adds a new block with these arguments at the end of the region.
Block *region_add_block(Context *context, Region *region, TypeList arguments, Location location);

// Moves every block of `from` before `before`, or to the end of `to` if that is NULL.
void region_move_blocks(Region *from, Region *to, Block *before);

#endif
