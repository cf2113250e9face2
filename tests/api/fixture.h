// What the tests of the public API share: a context that keeps its diagnostics, and a small input.
#ifndef CUFIR_TESTS_API_FIXTURE_H
#define CUFIR_TESTS_API_FIXTURE_H

#include "cufir/ir.h"

// An invariant sum at line 5, inside a loop.
extern const char *const LOOP;

typedef struct Capture {
  char text[4096];
  size_t length;
} Capture;

bool capture_write(const char *bytes, size_t length, void *capture);

typedef struct Fixture {
  cufir_context *context;
  cufir_module *module;
  Capture diagnostics; // a line "file:line:column: message" for each
  Capture output;
} Fixture;

void fixture_open(Fixture *fixture, unsigned flags);
void fixture_close(Fixture *fixture);

// Replaces the module. The text is called "input".
bool fixture_parse(Fixture *fixture, const char *text);
const char *fixture_print(Fixture *fixture);
bool fixture_said(const Fixture *fixture, const char *words);

// Whether the sum of LOOP now stands before the loop.
bool fixture_has_hoisted(Fixture *fixture);

#endif
