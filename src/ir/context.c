// Setting up a context.
#include "ir/context.h"

Context *context_create(Arena *arena) {
  Context *context = ARENA_NEW(arena, Context);
  context->arena = arena;
  context->quoted_files.arena = arena;
  context->types.arena = arena;
  context->attributes.arena = arena;
  return context;
}
