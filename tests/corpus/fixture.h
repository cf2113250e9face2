// Gives every test of a group one arena, as `*state`.
#ifndef CUFIR_TESTS_CORPUS_FIXTURE_H
#define CUFIR_TESTS_CORPUS_FIXTURE_H

#include "support/arena.h"
#include "testing.h"

static inline int create_arena(void **state) {
  *state = arena_create_root();
  return *state ? 0 : -1;
}

static inline int destroy_arena(void **state) {
  arena_destroy(*state);
  return 0;
}

#endif
