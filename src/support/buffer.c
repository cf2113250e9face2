// Growth and number formatting for byte buffers.
#include "support/buffer.h"

#include <stdio.h>

void buffer_grow(Buffer *buffer, size_t extra) {
  size_t needed = buffer->length + extra + 1;
  size_t doubled = buffer->capacity ? 2 * buffer->capacity : 64;
  size_t capacity = needed > doubled ? needed : doubled;
  buffer->data = arena_grow(buffer->arena, buffer->data, buffer->capacity, capacity);
  buffer->capacity = capacity;
}

void buffer_append_repeated(Buffer *buffer, char character, size_t count) {
  memset(buffer_reserve(buffer, count), character, count);
  buffer->length += count;
}

void buffer_append_unsigned(Buffer *buffer, uint64_t number) {
  size_t digits = 1;
  for (uint64_t bound = 10; digits < 20 && number >= bound; bound *= 10) {
    digits++;
  }
  char *out = buffer_reserve(buffer, digits);
  buffer->length += digits;
  for (; digits > 0; number /= 10) {
    out[--digits] = (char)('0' + number % 10);
  }
}

void buffer_append_signed(Buffer *buffer, int64_t number) {
  if (number < 0) {
    buffer_append_char(buffer, '-');
  }
  buffer_append_unsigned(buffer, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(buffer, format, arguments);
  va_end(arguments);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
  va_list measured;
  va_copy(measured, arguments);
  int length = vsnprintf(NULL, 0, format, measured);
  va_end(measured);
  if (length < 0) {
    arena_fail(buffer->arena);
  }
  vsnprintf(buffer_reserve(buffer, (size_t)length), (size_t)length + 1, format, arguments);
  buffer->length += (size_t)length;
}

Text buffer_text(Buffer *buffer) {
  *buffer_reserve(buffer, 0) = '\0';
  return (Text){buffer->data, buffer->length};
}
