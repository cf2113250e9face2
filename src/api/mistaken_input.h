// Recognises the files that people give in place of textual IR, so that the error can say so.
#ifndef CUFIR_API_MISTAKEN_INPUT_H
#define CUFIR_API_MISTAKEN_INPUT_H

#include "support/text.h"

// What the text is and what to do about it, or NULL if it may be IR. Only its start is looked at.
const char *mistaken_input(Text text);

#endif
