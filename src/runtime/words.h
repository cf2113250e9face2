// Two small things done with text.
#ifndef CUFIR_RUNTIME_WORDS_H
#define CUFIR_RUNTIME_WORDS_H

#include "support/text.h"

// Returns `count` if the word is not there.
static inline size_t word_position(Text word, const char *const *words, size_t count) {
  size_t position = 0;
  while (position < count && !text_is(word, words[position])) {
    position++;
  }
  return position;
}

// Assigns to a Fortran string.
static inline void pad_text(char *to, size_t length, Text text) {
  memset(to, ' ', length);
  memcpy(to, text.data, text.length < length ? text.length : length);
}

#endif
