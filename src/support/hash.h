// Fast, non-cryptographic hashes. All 64 bits of a result are usable.
#ifndef CUFIR_SUPPORT_HASH_H
#define CUFIR_SUPPORT_HASH_H

#include "support/text.h"

#include <stdint.h>

// Multiplies to 128 bits and folds the halves, so that every input bit reaches the low bits.
static inline uint64_t hash_combine(uint64_t hash, uint64_t word) {
  __uint128_t product = (__uint128_t)(hash ^ word ^ 0x2545F4914F6CDD1DU) * 0x9E3779B97F4A7C15U;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t hash_pointer(uint64_t hash, const void *pointer) {
  return hash_combine(hash, (uintptr_t)pointer);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
  const unsigned char *bytes = data;
  uint64_t word = 0;
  hash = (hash + size) * 0xD6E8FEB86659FD93U;
  for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
    memcpy(&word, bytes, sizeof word);
    hash = hash_combine(hash, word);
  }
  return hash_combine(hash, short_bytes_as_word(bytes, size));
}

static inline uint64_t hash_text(Text text) {
  return hash_bytes(0, text.data, text.length);
}

#endif
