// Where the scanner looks past a token. Two such decisions keep the grammar free of conflicts, and
// a third lets it skip a type that it has seen before. The text ends in a NUL, which stops each.
#include "text/draft.h"
#include "text/words.h"

// A long spelling is found by its start and then compared whole. Capping how many may share one
// start keeps the cost linear.
enum { KEY_LENGTH = 96, MOST_SPELLINGS_FOR_A_KEY = 16 };

static const char *skip_blanks(const char *cursor) {
  while (true) {
    if (*cursor == ' ' || *cursor == '\n' || *cursor == '\t' || *cursor == '\r') {
      cursor++;
    } else if (cursor[0] == '/' && cursor[1] == '/') {
      cursor += strcspn(cursor, "\n");
    } else {
      return cursor;
    }
  }
}

static const char *skip_word(const char *cursor, char extra) {
  while (is_identifier_character(*cursor) || *cursor == extra) {
    cursor++;
  }
  return cursor;
}

// From an opening quote to just past the closing one, or to where the line ends.
static const char *skip_string(const char *cursor) {
  for (cursor++; *cursor && *cursor != '"' && *cursor != '\n'; cursor++) {
    cursor += cursor[0] == '\\' && cursor[1];
  }
  return cursor + (*cursor == '"');
}

bool starts_result_list(Parser *parser, Span value) {
  if (value.begin < parser->plain_values_end || value.begin < parser->results_end) {
    return value.begin < parser->results_end;
  }
  const char *cursor = skip_blanks(parser->text + value.end);
  while (true) {
    if (*cursor == ':' && (unsigned)*skip_blanks(cursor + 1) - '0' < 10) {
      cursor = skip_blanks(skip_word(skip_blanks(cursor + 1), '-'));
    }
    if (*cursor != ',' || *skip_blanks(cursor + 1) != '%') {
      break;
    }
    cursor = skip_blanks(skip_word(skip_blanks(cursor + 1) + 1, '-'));
  }
  *(*cursor == '=' ? &parser->results_end : &parser->plain_values_end) =
      (uint32_t)(cursor - parser->text);
  return *cursor == '=';
}

bool opens_dictionary(const Parser *parser, uint32_t after_brace) {
  const char *key = skip_blanks(parser->text + after_brace);
  if (*key == '}') {
    return *skip_blanks(key + 1) == ':';
  }
  const char *end = *key == '"' ? skip_string(key) : skip_word(key, '_');
  char next = *skip_blanks(end);
  if (end == key || next != '}') {
    return end != key && (next == '=' || next == ',');
  }
  // A lone word may be a whole region, and a lone string the component of a designator.
  if (*key == '"') {
    return parser->draft->blueprint.opcode != OP_HLFIR_DESIGNATE || parser->draft->is_generic;
  }
  Text text = {key, (size_t)(end - key)};
  const Word *word = find_word(text);
  return !text_is(text, "return") && (!word || word->opcode == OP_UNREGISTERED);
}

uint32_t end_of_body(const Parser *parser, uint32_t open) {
  size_t depth = 0;
  for (const char *cursor = parser->text + open; *cursor;) {
    if (*cursor == '"') {
      cursor = skip_string(cursor);
      continue;
    }
    char character = *cursor++;
    depth += character == '<';
    cursor += character == '-' && *cursor == '>';
    if (character == '>' && --depth == 0) {
      return (uint32_t)(cursor - parser->text);
    }
  }
  return 0;
}

typedef struct Spelling {
  Text text;
  const Type *type;
  struct Spelling *next; // with the same key
} Spelling;

// The type's whole spelling if it is short, and otherwise its start.
static Text spelling_key(const char *start) {
  size_t depth = 0;
  size_t length = 1;
  for (; length < KEY_LENGTH && start[length]; length++) {
    depth += start[length] == '<';
    if (start[length] == '>' && start[length - 1] != '-' && --depth == 0) {
      return (Text){start, length + 1};
    }
  }
  return (Text){start, length};
}

static bool has_key(const void *item, const void *key) {
  Text text = ((const Spelling *)item)->text;
  text.length = text.length < KEY_LENGTH ? text.length : KEY_LENGTH;
  return text_equal(text, *(const Text *)key);
}

const Type *find_known_type(Parser *parser, Span *span) {
  Text key = spelling_key(parser->text + span->begin);
  size_t available = parser->context->source.text.length - span->begin;
  const Spelling *known = table_find(&parser->spellings, hash_text(key), has_key, &key);
  for (; known; known = known->next) {
    size_t length = known->text.length;
    if (length <= KEY_LENGTH ||
        (length <= available && memcmp(known->text.data, key.data, length) == 0)) {
      span->end = span->begin + (uint32_t)length;
      return known->type;
    }
  }
  return NULL;
}

void remember_type(Parser *parser, Span span, const Type *type) {
  Spelling spelling = {span_text(parser, span), type, NULL};
  Text key = spelling_key(spelling.text.data);
  if (!text_ends_with(spelling.text, ">") || !has_key(&spelling, &key)) {
    return;
  }
  Spelling *last = table_find(&parser->spellings, hash_text(key), has_key, &key);
  if (!last) {
    table_insert(&parser->spellings, hash_text(key),
                 arena_copy(parser->arena, &spelling, sizeof spelling));
    return;
  }
  size_t count = 1;
  for (; last->next; last = last->next) {
    count++;
  }
  if (count < MOST_SPELLINGS_FOR_A_KEY) {
    last->next = arena_copy(parser->arena, &spelling, sizeof spelling);
  }
}
