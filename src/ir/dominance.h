// The dominator tree of a region's blocks. A block dominates another if every path from the entry
// to the other passes through it. The tree describes the region as it was when it was built.
#ifndef CUFIR_IR_DOMINANCE_H
#define CUFIR_IR_DOMINANCE_H

#include "ir/operation.h"

typedef struct DominatorNode {
  Block *block;
  const struct DominatorNode *parent; // the immediate dominator; NULL for the entry
  uint32_t size;                      // it dominates this many nodes, starting with itself
} DominatorNode;

// `nodes` has the blocks that can be reached, in preorder, so a walk of the tree is a loop. Every
// edge of the control flow goes forward in that order unless it closes a cycle.
typedef struct DominatorTree {
  const DominatorNode *nodes;
  uint32_t count;
  PointerMap positions;
} DominatorTree;

// Takes near-linear time and constant stack. Every successor must be a block of the region.
DominatorTree dominator_tree_build(Arena *arena, const Region *region);

// NULL for a block that cannot be reached.
const DominatorNode *dominator_tree_find(const DominatorTree *tree, const Block *block);

// A node dominates itself.
static inline bool node_dominates(const DominatorNode *above, const DominatorNode *below) {
  return above <= below && below < above + above->size;
}

#endif
