// Mutations that tend to leave IR valid. Changing bytes almost never does, so with libFuzzer's own
// mutations alone the passes would see little but the seeds.
#include "harness.h"

#include "support/hash.h"

typedef struct Mutation {
  char *data;
  size_t size;
  size_t capacity;
  uint64_t state;
} Mutation;

static size_t random_below(Mutation *mutation, size_t limit) {
  mutation->state = hash_combine(mutation->state, 1);
  return (size_t)(mutation->state >> 16) % limit;
}

static bool is_in_word(char character) {
  return is_identifier_character(character) || (character && strchr("%^@-", character));
}

static bool is_in_line(char character) {
  return character != '\n';
}

// The run of such characters around a random place; empty if the place has none.
static Text random_run(Mutation *mutation, bool (*belongs)(char)) {
  size_t begin = random_below(mutation, mutation->size);
  size_t end = begin;
  while (end < mutation->size && belongs(mutation->data[end])) {
    end++;
  }
  while (begin > 0 && belongs(mutation->data[begin - 1])) {
    begin--;
  }
  return (Text){mutation->data + begin, end - begin};
}

// `source` may lie in the data too.
static void replace(Mutation *mutation, Text target, Text source) {
  char copy[1024];
  if (source.length > sizeof copy ||
      mutation->size - target.length + source.length > mutation->capacity) {
    return;
  }
  memcpy(copy, source.data, source.length);
  size_t begin = (size_t)(target.data - mutation->data);
  memmove(mutation->data + begin + source.length, target.data + target.length,
          mutation->size - begin - target.length);
  memcpy(mutation->data + begin, copy, source.length);
  mutation->size += source.length - target.length;
}

// Values, labels, symbols and the operations of one dialect each begin alike.
static void replace_word_by_its_like(Mutation *mutation) {
  Text target = random_run(mutation, is_in_word);
  for (int attempt = 0; target.length && attempt < 64; attempt++) {
    Text source = random_run(mutation, is_in_word);
    if (source.length && source.data[0] == target.data[0] && !text_equal(source, target)) {
      replace(mutation, target, source);
      return;
    }
  }
}

static void replace_number_by_edge(Mutation *mutation) {
  static const char *const EDGES[] = {
      "0", "1", "-1", "2147483647", "-2147483648", "9223372036854775807", "-9223372036854775808"};
  for (int attempt = 0; attempt < 64; attempt++) {
    Text target = random_run(mutation, is_in_word);
    if (target.length && strchr("-0123456789", target.data[0])) {
      replace(mutation, target, text_from(EDGES[random_below(mutation, COUNT_OF(EDGES))]));
      return;
    }
  }
}

static void erase_line(Mutation *mutation) {
  replace(mutation, random_run(mutation, is_in_line), TEXT(""));
}

// The copy goes without its result names, which could not be defined twice.
static void copy_line(Mutation *mutation) {
  Text line = random_run(mutation, is_in_line);
  size_t equals = text_find(line, "= ");
  if (text_starts_with(text_trim(line), "%") && equals < line.length) {
    line = text_slice(line, equals + 1, line.length);
  }
  bool has_ending = line.data + line.length < mutation->data + mutation->size;
  Text place = {random_run(mutation, is_in_line).data, 0};
  replace(mutation, place, (Text){line.data, line.length + has_ending});
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  static void (*const CHANGES[])(Mutation *) = {replace_word_by_its_like, replace_word_by_its_like,
                                                replace_number_by_edge, erase_line, copy_line};
  Mutation mutation = {(char *)data, size, capacity, seed};
  size_t choice = random_below(&mutation, COUNT_OF(CHANGES) + 1);
  if (choice == COUNT_OF(CHANGES) || size == 0) {
    return LLVMFuzzerMutate(data, size, capacity);
  }
  CHANGES[choice](&mutation);
  return mutation.size ? mutation.size : 1;
}
