// A process that waits for the runner to end, in whatever way, and then kills the process groups
// that are left and removes the scratch folder. It learns of the end when a pipe closes.
#ifndef CUFIR_CORPUS_GUARDIAN_H
#define CUFIR_CORPUS_GUARDIAN_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct Guardian {
  pid_t *groups; // shared with the guardian; 0 in a free slot
  size_t count;
  pid_t process;
  int lifeline;
} Guardian;

// `folder` can be NULL. Returns false with errno set on an error.
bool guardian_start(Guardian *guardian, size_t count, const char *folder);

// Returns once the guardian has cleaned up.
void guardian_dismiss(Guardian *guardian);

#endif
