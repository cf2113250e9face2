// The source has already passed the front end, so a rough reading of it is enough.
#include "driver/screening.h"

#include "support/buffer.h"

#include <ctype.h>

// In lower case, without blanks and continuation marks.
static void append_squeezed(Buffer *out, Text line) {
  for (size_t i = 0; i < line.length; i++) {
    if (!isspace((unsigned char)line.data[i]) && line.data[i] != '&') {
      buffer_append_char(out, (char)tolower((unsigned char)line.data[i]));
    }
  }
}

// Takes the lines of the next statement from `rest`.
static Text next_statement(Arena *arena, Text rest) {
  Buffer statement = {.arena = arena};
  while (rest.length) {
    Text line = text_split(&rest, '\n');
    Text code = text_trim(text_split(&line, '!'));
    append_squeezed(&statement, code);
    if (code.length && !text_ends_with(code, "&")) {
      break;
    }
  }
  return buffer_text(&statement);
}

// The last item in the parentheses is a mask unless it has the colon of a range.
static bool has_mask(Text statement) {
  bool is_range = false;
  int depth = 0;
  for (size_t i = text_find(statement, "concurrent("); i < statement.length; i++) {
    char next = statement.data[i];
    depth += (next == '(') - (next == ')');
    if (next == ')' && depth == 0) {
      return !is_range && text_find(statement, "=") > text_find(statement, "concurrent(");
    }
    is_range = depth == 1 && (next == ',' || next == ':') ? next == ':' : is_range;
  }
  return false;
}

size_t find_masked_kernel_loop(Arena *arena, Text source) {
  Buffer line = {.arena = arena};
  for (size_t number = 1; source.length; number++) {
    line.length = 0;
    append_squeezed(&line, text_split(&source, '\n'));
    if (text_starts_with(buffer_text(&line), "!$cufkernel") &&
        has_mask(next_statement(arena, source))) {
      return number;
    }
  }
  return 0;
}
