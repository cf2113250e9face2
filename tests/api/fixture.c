// Nothing here asserts, so that threads can use it too.
#include "fixture.h"

#include <stdio.h>
#include <string.h>

const char *const LOOP = "func.func private @use(i32)\n"
                         "func.func @loop(%n: index, %a: i32, %b: i32) {\n"
                         "  %one = arith.constant 1 : index\n"
                         "  fir.do_loop %i = %one to %n step %one {\n"
                         "    %sum = arith.addi %a, %b : i32\n"
                         "    fir.call @use(%sum) : (i32) -> ()\n"
                         "  }\n"
                         "  return\n"
                         "}\n";

bool capture_write(const char *bytes, size_t length, void *capture) {
  Capture *self = capture;
  if (length >= sizeof self->text - self->length) {
    return false;
  }
  memcpy(self->text + self->length, bytes, length);
  self->length += length;
  self->text[self->length] = '\0';
  return true;
}

static void keep(const cufir_diagnostic *diagnostic, void *capture) {
  char line[512];
  snprintf(line, sizeof line, "%s:%u:%u: %s\n", diagnostic->file, diagnostic->line,
           diagnostic->column, diagnostic->message);
  capture_write(line, strlen(line), capture);
}

void fixture_open(Fixture *fixture, unsigned flags) {
  *fixture = (Fixture){0};
  fixture->context = cufir_context_create(flags, keep, &fixture->diagnostics);
}

void fixture_close(Fixture *fixture) {
  cufir_module_destroy(fixture->module);
  cufir_context_destroy(fixture->context);
}

bool fixture_parse(Fixture *fixture, const char *text) {
  cufir_module_destroy(fixture->module);
  fixture->module = cufir_module_parse(fixture->context, "input", 1, text, strlen(text));
  return fixture->module != NULL;
}

const char *fixture_print(Fixture *fixture) {
  fixture->output = (Capture){0};
  cufir_module_print(fixture->module, 0, capture_write, &fixture->output);
  return fixture->output.text;
}

bool fixture_said(const Fixture *fixture, const char *words) {
  return strstr(fixture->diagnostics.text, words) != NULL;
}

bool fixture_has_hoisted(Fixture *fixture) {
  const char *sum = strstr(fixture_print(fixture), "arith.addi");
  return sum && strstr(sum, "fir.do_loop");
}
