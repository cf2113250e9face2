// A named text, in which a byte offset can be turned into a line and a column.
#ifndef CUFIR_SUPPORT_SOURCE_H
#define CUFIR_SUPPORT_SOURCE_H

#include "support/text.h"
#include "support/vector.h"

#include <stdint.h>

typedef struct Source {
  Text name;
  Text text;
  uint32_t lines_before;        // of the file, when the text is only a part of it
  VECTOR(uint32_t) line_starts; // built when first needed
} Source;

// Lines and columns count from 1. Line 0 means that the position is not known.
typedef struct Position {
  Text file;
  uint32_t line;
  uint32_t column;
} Position;

Position source_position(Arena *arena, Source *source, uint32_t offset);

// The line without its ending; empty if the text has no such line.
Text source_line(Arena *arena, Source *source, uint32_t line);

#endif
