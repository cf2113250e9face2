// Names values as MLIR does. A region's own values are numbered before those of the regions in it,
// and each inner region goes on from there, so siblings reuse numbers. In the generic form they do
// not, and the last region is numbered first.
#include "text/printer.h"

#include "interfaces/name.h"

typedef struct Counters {
  uint32_t value;
  uint32_t argument;
  uint32_t conflict;
} Counters;

typedef struct UsedWord {
  Text text;
  bool is_in_scope;
} UsedWord;

typedef struct Namer {
  Arena *arena;
  bool is_generic;
  ValueNames names;
  Counters next;
  TextMap words;
  VECTOR(UsedWord *) words_in_scope;
  Buffer word;
} Namer;

static void give_name(Namer *namer, Value *value, ValueName name) {
  value->mark = (uint32_t)namer->names.count;
  VECTOR_PUSH(namer->arena, &namer->names, name);
}

// Takes the word in the buffer, with a number after it if it is in use.
static ValueName unique_word(Namer *namer) {
  size_t length = namer->word.length;
  UsedWord *used = text_map_get(&namer->words, buffer_text(&namer->word));
  while (used && used->is_in_scope) {
    namer->word.length = length;
    buffer_append_char(&namer->word, '_');
    buffer_append_unsigned(&namer->word, namer->next.conflict++);
    used = text_map_get(&namer->words, buffer_text(&namer->word));
  }
  if (!used) {
    used = ARENA_NEW(namer->arena, UsedWord);
    used->text = text_copy(namer->arena, buffer_text(&namer->word));
    text_map_put(&namer->words, used->text, used);
  }
  used->is_in_scope = true;
  VECTOR_PUSH(namer->arena, &namer->words_in_scope, used);
  namer->word.length = 0;
  return (ValueName){used->text.data, NO_NUMBER, NO_NUMBER};
}

static void name_results(Namer *namer, const Operation *operation) {
  const char *const *words = operation_definition(operation)->result_names;
  NameHook *hook = name_hook(operation);
  for (uint32_t i = 0; i < operation->result_count; i++) {
    ValueName name = {NULL, namer->next.value, operation->result_count > 1 ? i : NO_NUMBER};
    if (namer->is_generic || (!hook && !words)) {
      namer->next.value += i + 1 == operation->result_count;
    } else if (!hook && !*words[i]) {
      name = (ValueName){NULL, namer->next.value++, NO_NUMBER};
    } else {
      hook ? hook(operation, &namer->word) : buffer_append_string(&namer->word, words[i]);
      name = unique_word(namer);
    }
    give_name(namer, operation_result(operation, i), name);
  }
}

static void name_block(Namer *namer, const Block *block) {
  for (size_t i = 0; i < block->arguments.count; i++) {
    give_name(namer, block->arguments.items[i],
              block->previous ? (ValueName){NULL, namer->next.value++, NO_NUMBER}
                              : (ValueName){"arg", namer->next.argument++, NO_NUMBER});
  }
  FOR_EACH_OPERATION (operation, block) {
    name_results(namer, operation);
  }
}

static void name_regions(Namer *namer, const Operation *owner) {
  for (size_t i = owner->region_count; i-- > 0;) {
    const Region *region = operation_region(owner, i);
    Counters before = namer->next;
    size_t outer_words = namer->words_in_scope.count;
    FOR_EACH_BLOCK (block, region) {
      block->mark = block->previous ? block->previous->mark + 1 : 0;
      name_block(namer, block);
    }
    for (const Block *block = region->last; block; block = block->previous) {
      for (const Operation *inner = block->last; inner; inner = inner->previous) {
        name_regions(namer, inner);
      }
    }
    while (namer->words_in_scope.count > outer_words) {
      VECTOR_POP(&namer->words_in_scope)->is_in_scope = false;
    }
    namer->next = namer->is_generic ? namer->next : before;
  }
}

ValueNames name_values(Arena *arena, Operation *root, bool is_generic) {
  Namer namer = {
      .arena = arena, .is_generic = is_generic, .words.arena = arena, .word.arena = arena};
  name_results(&namer, root);
  name_regions(&namer, root);
  return namer.names;
}
