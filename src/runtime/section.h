// Copies between array sections with any strides, wherever they are.
#ifndef CUFIR_RUNTIME_SECTION_H
#define CUFIR_RUNTIME_SECTION_H

#include "runtime/flang.h"
#include "runtime/status.h"

// Runs of adjacent bytes, at the points of a grid with `rank` dimensions. Dimensions that continue
// one another are joined, so contiguous data is one run and has rank 0.
typedef struct Section {
  char *base;
  size_t run;
  int rank;
  size_t extents[CFI_MAX_RANK];
  ptrdiff_t strides[CFI_MAX_RANK];
} Section;

// Adds an outer dimension. Start with `{.base = address, .run = element_size}`.
void section_repeat(Section *section, size_t extent, ptrdiff_t stride);
Section section_of(const Descriptor *array);
size_t section_bytes(const Section *section);

// Both have the same number of bytes. They may overlap.
Status section_copy(const Section *to, const Section *from);

// `element` is in host memory.
Status section_fill(const Section *to, const void *element, size_t element_size);

#endif
