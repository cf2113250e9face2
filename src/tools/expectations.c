// Reads the `expected-` comments of an input, and compares diagnostics with them.
#include "tools/expectations.h"

#include <regex.h>

struct Expectation {
  cufir_severity severity;
  uint32_t line; // where the diagnostic must be; 0 for one without a place
  const char *wanted;
  bool is_pattern;
  bool is_met;
  cufir_diagnostic comment; // where the comment itself is
  Expectation *next;        // of the same line
};

static void complain(Expectations *expectations, cufir_diagnostic place, Text message) {
  place.severity = CUFIR_ERROR;
  place.message = message.data;
  command_print_diagnostic(&place, expectations->command);
  expectations->has_failed = true;
}

static bool accept(Text *rest, const char *prefix) {
  bool is_next = text_starts_with(*rest, prefix);
  *rest = text_trim(text_slice(*rest, is_next ? strlen(prefix) : 0, rest->length));
  return is_next;
}

// Skips to just after `needle`, and returns what came before it.
static Text take_through(Text *rest, const char *needle) {
  Text before = text_slice(*rest, 0, text_find(*rest, needle));
  size_t end = before.length < rest->length ? before.length + strlen(needle) : rest->length;
  *rest = text_slice(*rest, end, rest->length);
  return before;
}

// The text is literal, except for regular expressions in {{...}}.
static const char *to_pattern(Arena *arena, Text text) {
  Buffer pattern = {.arena = arena};
  while (text.length) {
    Text literal = take_through(&text, "{{");
    for (size_t i = 0; i < literal.length; i++) {
      buffer_append_repeated(&pattern, '\\', strchr("\\^$.|?*+()[{", literal.data[i]) != NULL);
      buffer_append_char(&pattern, literal.data[i]);
    }
    Text expression = take_through(&text, "}}");
    buffer_printf(&pattern, "(%.*s)", TEXT_ARGUMENTS(expression));
  }
  return buffer_text(&pattern).data;
}

// Stands for the next line without an expectation, until that is known.
static const uint32_t BELOW = UINT32_MAX;

static uint32_t read_place(Text *rest, uint32_t line, uint32_t above) {
  if (!accept(rest, "@")) {
    return line;
  }
  if (accept(rest, "above")) {
    return above;
  }
  if (accept(rest, "below")) {
    return BELOW;
  }
  if (accept(rest, "unknown")) {
    return 0;
  }
  bool is_backward = accept(rest, "-");
  accept(rest, "+");
  uint32_t distance = 0;
  while (rest->length && rest->data[0] >= '0' && rest->data[0] <= '9') {
    distance = 10 * distance + (uint32_t)(rest->data[0] - '0');
    *rest = text_trim(text_slice(*rest, 1, rest->length));
  }
  return is_backward ? line - distance : line + distance;
}

// Returns NULL if the line expects nothing.
static Expectation *read_line(Expectations *expectations, Text line, uint32_t number,
                              uint32_t above) {
  Arena *arena = expectations->command->arena;
  Text rest = line;
  size_t column = take_through(&rest, "expected-").length + 1;
  Expectation found = {.severity = CUFIR_ERROR};
  while (!accept(&rest, severity_name(found.severity))) {
    if (found.severity++ == CUFIR_NOTE) {
      return NULL;
    }
  }
  found.is_pattern = accept(&rest, "-re");
  found.line = read_place(&rest, number, above);
  if (!text_starts_with(rest, "{{") || !text_ends_with(rest, "}}")) {
    return NULL;
  }
  Text wanted = text_slice(rest, 2, rest.length - 2);
  found.wanted = found.is_pattern ? to_pattern(arena, wanted) : text_copy(arena, wanted).data;
  found.comment = (cufir_diagnostic){.file = expectations->file,
                                     .line = number,
                                     .column = (uint32_t)column,
                                     .source_line = line.data,
                                     .source_line_length = line.length};
  return arena_copy(arena, &found, sizeof found);
}

static bool has_line(const void *expectation, const void *line) {
  return ((const Expectation *)expectation)->line == *(const uint32_t *)line;
}

static Expectation *first_of_line(const Expectations *expectations, uint32_t line) {
  return table_find(&expectations->by_line, hash_combine(0, line), has_line, &line);
}

static void index_by_line(Expectations *expectations, Expectation *expectation) {
  Expectation *first = first_of_line(expectations, expectation->line);
  if (first) {
    expectation->next = first->next;
    first->next = expectation;
  } else {
    table_insert(&expectations->by_line, hash_combine(0, expectation->line), expectation);
  }
}

void expectations_read(Expectations *expectations, Command *command, const char *file, Text text) {
  *expectations = (Expectations){command, file, .by_line = {.arena = command->arena}};
  size_t placed = 0;
  uint32_t above = 0;
  for (uint32_t number = 1; text.length; number++) {
    Expectation *expectation = read_line(expectations, text_split(&text, '\n'), number, above);
    if (expectation) {
      VECTOR_PUSH(command->arena, &expectations->all, expectation);
    } else {
      above = number;
    }
    for (; (!expectation || !text.length) && placed < expectations->all.count; placed++) {
      Expectation *waiting = expectations->all.items[placed];
      waiting->line = waiting->line == BELOW ? number : waiting->line;
      index_by_line(expectations, waiting);
    }
  }
}

static bool describes(const Expectation *expectation, const char *message) {
  if (!expectation->is_pattern) {
    return strstr(message, expectation->wanted) != NULL;
  }
  regex_t pattern;
  if (regcomp(&pattern, expectation->wanted, REG_EXTENDED | REG_NOSUB) != 0) {
    return false;
  }
  bool matches = regexec(&pattern, message, 0, NULL, 0) == 0;
  regfree(&pattern);
  return matches;
}

void expectations_match(Expectations *expectations, const cufir_diagnostic *diagnostic) {
  bool is_here = !diagnostic->line || strcmp(diagnostic->file, expectations->file) == 0;
  bool is_expected = false;
  for (Expectation *expectation = is_here ? first_of_line(expectations, diagnostic->line) : NULL;
       expectation; expectation = expectation->next) {
    if (expectation->severity == diagnostic->severity &&
        describes(expectation, diagnostic->message)) {
      expectation->is_met = true;
      is_expected = true;
    }
  }
  if (!is_expected) {
    complain(expectations, *diagnostic,
             text_format(expectations->command->arena, "unexpected %s: %s",
                         severity_name(diagnostic->severity), diagnostic->message));
  }
}

bool expectations_finish(Expectations *expectations) {
  for (size_t i = 0; i < expectations->all.count; i++) {
    const Expectation *expectation = expectations->all.items[i];
    if (!expectation->is_met) {
      complain(expectations, expectation->comment,
               text_format(expectations->command->arena, "expected %s \"%s\" was not produced",
                           severity_name(expectation->severity), expectation->wanted));
    }
  }
  return !expectations->has_failed;
}
