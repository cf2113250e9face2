// Growable arrays of any element type. A zeroed vector is empty, and every push onto one vector
// names the same arena. The macros evaluate their vector argument more than once.
#ifndef CUFIR_SUPPORT_VECTOR_H
#define CUFIR_SUPPORT_VECTOR_H

#include "support/arena.h"

#define VECTOR(type)                                                                               \
  struct {                                                                                         \
    type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be parenthesised */          \
    size_t count;                                                                                  \
    size_t capacity;                                                                               \
  }

// The element is variadic so that it can be a compound literal. It must not touch the vector.
#define VECTOR_PUSH(arena, vector, ...)                                                            \
  ((void)((vector)->items = vector_make_room((arena), (vector)->items, (vector)->count,            \
                                             &(vector)->capacity, sizeof(*(vector)->items))),      \
   (void)((vector)->items[(vector)->count] = (__VA_ARGS__)), (void)(vector)->count++)

#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])
#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])

__attribute__((returns_nonnull)) void *vector_grow(Arena *arena, void *items, size_t count,
                                                   size_t *capacity, size_t item_size);

__attribute__((always_inline, returns_nonnull)) static inline void *
vector_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
  if (__builtin_expect(count >= *capacity, 0)) {
    return vector_grow(arena, items, count, capacity, item_size);
  }
  if (!items) {
    __builtin_unreachable(); // whatever has capacity has items
  }
  return items;
}

#endif
