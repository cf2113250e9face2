// Most cases are pipes of programs with literal arguments, and starting bash would cost as much as
// running them. These run without a shell, to the same effect; anything else is left to bash.
#ifndef CUFIR_CORPUS_DIRECT_H
#define CUFIR_CORPUS_DIRECT_H

#include "corpus/script.h"

typedef struct DirectScript DirectScript;

// Returns NULL if any command needs a shell, or names a program that is not on the search path.
DirectScript *direct_compile(Arena *arena, const Script *script, const char *search_path);

// Runs the commands as children of this process, and returns what script_program would exit with.
int direct_run(const DirectScript *script);

#endif
