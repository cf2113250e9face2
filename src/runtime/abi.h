// The layouts and numbers that kernels and the runtime agree on. docs/device-abi.md explains them.
#ifndef CUFIR_RUNTIME_ABI_H
#define CUFIR_RUNTIME_ABI_H

#include <stdint.h>

enum {
  WARP_SIZE = 32,
  OUTPUT_FIRST_RECORD = 16, // the offset in the buffer, from which `used` counts on
  OUTPUT_ALIGNMENT = 8,
};

// Both numbers are offsets from the start of the buffer.
typedef struct OutputHeader {
  uint32_t used;
  uint32_t capacity;
} OutputHeader;

typedef enum OutputTag {
  OUTPUT_BEGIN = 1,
  OUTPUT_INTEGER,
  OUTPUT_REAL,
  OUTPUT_COMPLEX,
  OUTPUT_LOGICAL,
  OUTPUT_CHARACTER,
  OUTPUT_STOP,
  OUTPUT_ERROR_STOP,
  OUTPUT_FATAL_ERROR,
} OutputTag;

// Followed by `length` bytes, and padding to OUTPUT_ALIGNMENT.
typedef struct OutputRecord {
  uint32_t tag;
  uint32_t statement; // the offset of the statement's OUTPUT_BEGIN record
  int32_t detail;     // the unit, or the stop code
  uint32_t length;
} OutputRecord;

// What an object file holds of its device code: this header, then the three parts, unaligned. The
// driver finds it in an executable by the magic, which the runtime therefore never mentions.
#define BUNDLE_MAGIC "\177cufir bundle 1\n"
typedef enum BundlePart {
  BUNDLE_MANIFEST,
  BUNDLE_SPIRV,
  BUNDLE_LIBRARY,
  BUNDLE_PART_COUNT,
} BundlePart;

typedef struct BundleHeader {
  char magic[sizeof BUNDLE_MAGIC - 1];
  uint32_t sizes[BUNDLE_PART_COUNT];
} BundleHeader;

// Where data lives. The numbers are flang's allocator indices.
typedef enum MemoryKind { MEMORY_HOST, MEMORY_PINNED, MEMORY_DEVICE, MEMORY_MANAGED } MemoryKind;

#endif
