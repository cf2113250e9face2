// Compares operations, and their regions value by value.
#include "ir/equivalence.h"

// `renamed` takes each value defined inside the left operation to its twin in the right one.
static bool is_twin(const PointerMap *renamed, const Value *left, const Value *right) {
  return left == right || (renamed && pointer_map_get(renamed, left) == right);
}

static bool have_same_operands(const PointerMap *renamed, const Operation *left,
                               const Operation *right) {
  uint32_t count = left->operand_count;
  uint32_t same = 0;
  while (same < count &&
         is_twin(renamed, operation_operand(left, same), operation_operand(right, same))) {
    same++;
  }
  return same == count ||
         (count == 2 && operation_has_trait(left, TRAIT_COMMUTATIVE) &&
          is_twin(renamed, operation_operand(left, 0), operation_operand(right, 1)) &&
          is_twin(renamed, operation_operand(left, 1), operation_operand(right, 0)));
}

bool operations_have_same_form(const Operation *left, const Operation *right) {
  if (left->opcode != right->opcode || left->attributes != right->attributes ||
      left->operand_count != right->operand_count || left->result_count != right->result_count ||
      left->region_count != right->region_count || left->successor_count > 0 ||
      right->successor_count > 0) {
    return false;
  }
  for (uint32_t i = 0; i < left->property_count; i++) {
    if (left->properties[i] != right->properties[i]) {
      return false;
    }
  }
  for (uint32_t i = 0; i < left->result_count; i++) {
    if (operation_result(left, i)->type != operation_result(right, i)->type) {
      return false;
    }
  }
  const OperationDefinition *definition = operation_definition(left);
  return !definition->has_segments ||
         memcmp(operation_segment_ends(left), operation_segment_ends(right),
                definition->operands.count * sizeof(uint32_t)) == 0;
}

static bool have_same_regions(PointerMap *renamed, const Operation *left, const Operation *right);

static bool are_same_blocks(PointerMap *renamed, const Block *left, const Block *right) {
  if (left->next || right->next || left->arguments.count != right->arguments.count) {
    return false;
  }
  for (size_t i = 0; i < left->arguments.count; i++) {
    if (left->arguments.items[i]->type != right->arguments.items[i]->type) {
      return false;
    }
    pointer_map_put(renamed, left->arguments.items[i], right->arguments.items[i]);
  }
  const Operation *twin = right->first;
  FOR_EACH_OPERATION (operation, left) {
    if (!twin || !operations_have_same_form(operation, twin) ||
        !have_same_operands(renamed, operation, twin) ||
        !have_same_regions(renamed, operation, twin)) {
      return false;
    }
    for (uint32_t i = 0; i < operation->result_count; i++) {
      pointer_map_put(renamed, operation_result(operation, i), operation_result(twin, i));
    }
    twin = twin->next;
  }
  return twin == NULL;
}

static bool have_same_regions(PointerMap *renamed, const Operation *left, const Operation *right) {
  for (uint32_t i = 0; i < left->region_count; i++) {
    const Block *block = operation_region(left, i)->first;
    const Block *twin = operation_region(right, i)->first;
    if (block && twin ? !are_same_blocks(renamed, block, twin) : block != twin) {
      return false;
    }
  }
  return true;
}

bool operations_are_equivalent(Arena *scratch, const Operation *left, const Operation *right) {
  if (!operations_have_same_form(left, right) || !have_same_operands(NULL, left, right)) {
    return false;
  }
  if (left->region_count == 0) {
    return true;
  }
  PointerMap renamed = {.arena = arena_create(scratch)};
  bool is_same = have_same_regions(&renamed, left, right);
  arena_destroy(renamed.arena);
  return is_same;
}
