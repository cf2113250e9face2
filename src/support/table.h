// Open-addressing hash tables. `Table` is a set of pointers under the caller's hash and equality;
// `PointerMap` and `TextMap` map the two usual kinds of key to a pointer. Each starts empty as
// `{.arena = arena}`. None can be iterated, so no result can depend on an address.
#ifndef CUFIR_SUPPORT_TABLE_H
#define CUFIR_SUPPORT_TABLE_H

#include "support/hash.h"

typedef struct TableSlot {
  uint64_t hash;
  void *item; // NULL in a free slot
} TableSlot;

typedef struct Table {
  Arena *arena;
  TableSlot *slots;
  size_t capacity; // zero or a power of two
  size_t count;
} Table;

typedef bool TableMatch(const void *item, const void *key);

// Returns the slot of the item with this hash that `matches` the key, or NULL. The caller may put
// an equal item in its place.
static inline TableSlot *table_find_slot(const Table *table, uint64_t hash, TableMatch *matches,
                                         const void *key) {
  if (table->count == 0) {
    return NULL;
  }
  for (size_t i = hash;; i++) {
    TableSlot *slot = &table->slots[i & (table->capacity - 1)];
    if (!slot->item) {
      return NULL;
    }
    if (slot->hash == hash && matches(slot->item, key)) {
      return slot;
    }
  }
}

static inline void *table_find(const Table *table, uint64_t hash, TableMatch *matches,
                               const void *key) {
  TableSlot *slot = table_find_slot(table, hash, matches, key);
  return slot ? slot->item : NULL;
}

// Adds an item, which must not be NULL, without looking for an equal one.
void table_insert(Table *table, uint64_t hash, void *item);

// Removes this very item, if it is there.
void table_remove(Table *table, uint64_t hash, const void *item);

// In both maps a missing key gives NULL, and putting NULL removes the key.
typedef Table PointerMap;
void *pointer_map_get(const PointerMap *map, const void *key);
void pointer_map_put(PointerMap *map, const void *key, void *value);

// The map keeps the key's view, not a copy of its bytes.
typedef Table TextMap;
void *text_map_get(const TextMap *map, Text key);
void text_map_put(TextMap *map, Text key, void *value);

#endif
