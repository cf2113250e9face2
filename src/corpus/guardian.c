// Starts and dismisses the process that cleans up after the runner.
#include "corpus/guardian.h"

#include "corpus/path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void keep_watch(const Guardian *guardian, int lifeline, const char *folder) {
  setsid(); // out of reach of a signal to the runner's process group
  char byte = 0;
  while (read(lifeline, &byte, 1) < 0 && errno == EINTR) {
  }
  for (size_t i = 0; i < guardian->count; i++) {
    if (guardian->groups[i] > 0) {
      kill(-guardian->groups[i], SIGKILL);
    }
  }
  if (folder) {
    path_remove_tree(folder);
  }
  _exit(0);
}

bool guardian_start(Guardian *guardian, size_t count, const char *folder) {
  size_t size = count * sizeof(pid_t);
  void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) {
    return false;
  }
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) == 0) {
    *guardian = (Guardian){.groups = shared, .count = count, .lifeline = ends[1]};
    guardian->process = fork();
    if (guardian->process == 0) {
      close(ends[1]);
      keep_watch(guardian, ends[0], folder);
    }
    close(ends[0]);
    if (guardian->process > 0) {
      return true;
    }
    close(ends[1]);
  }
  munmap(shared, size);
  return false;
}

void guardian_dismiss(Guardian *guardian) {
  close(guardian->lifeline);
  waitpid(guardian->process, NULL, 0);
  munmap(guardian->groups, guardian->count * sizeof(pid_t));
}
