// --verify-diagnostics: comments in the input say which diagnostics it must give, and where.
//
//   // expected-error {{a part of the message}}
//   // expected-remark@+1 {{...}}                  also @-2, @above, @below and @unknown
//   // expected-note-re {{at line {{[0-9]+}}}}
#ifndef CUFIR_TOOLS_EXPECTATIONS_H
#define CUFIR_TOOLS_EXPECTATIONS_H

#include "support/table.h"
#include "tools/command.h"

typedef struct Expectation Expectation;

typedef struct Expectations {
  Command *command;
  const char *file;
  VECTOR(Expectation *) all;
  Table by_line; // the first Expectation of each line
  bool has_failed;
} Expectations;

void expectations_read(Expectations *expectations, Command *command, const char *file, Text text);

// Ticks the diagnostic off, or else reports that it was not expected.
void expectations_match(Expectations *expectations, const cufir_diagnostic *diagnostic);

// Reports what never came. Returns whether all was as expected.
bool expectations_finish(Expectations *expectations);

#endif
