// Recognises RUN lines that need no shell, and runs their pipes.
#include "corpus/direct.h"

#include "corpus/escape.h"
#include "corpus/path.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_STAGES = 16, CANNOT_RUN = 126 };

typedef struct Stage {
  const char *program;
  Strings words; // ends in NULL
} Stage;

typedef struct Pipeline {
  size_t line;
  VECTOR(Stage) stages;
} Pipeline;

struct DirectScript {
  VECTOR(Pipeline) pipelines;
};

// Takes one word with its quotes removed. Returns NULL at anything that bash would interpret.
static const char *take_word(Arena *arena, const char **next) {
  Buffer word = {.arena = arena};
  while (**next && !strchr(" \t|", **next)) {
    char first = *(*next)++;
    if (is_shell_literal(first)) {
      buffer_append_char(&word, first);
      continue;
    }
    size_t length = strcspn(*next, first == '"' ? "\"$`\\" : "'");
    if ((first != '"' && first != '\'') || (*next)[length] != first) {
      return NULL;
    }
    buffer_append(&word, (Text){*next, length});
    *next += length + 1;
  }
  return buffer_text(&word).data;
}

// Only compiled programs and scripts with #! start in the same way without bash.
static bool has_executable_header(const char *path) {
  char header[2] = {0};
  int file = open(path, O_RDONLY | O_CLOEXEC);
  bool complete = file >= 0 && read(file, header, sizeof header) == sizeof header;
  if (file >= 0) {
    close(file);
  }
  return complete && (memcmp(header, "#!", 2) == 0 || memcmp(header, "\177E", 2) == 0);
}

static bool is_executable(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static const char *find_program(Arena *arena, const char *name, const char *search_path) {
  // Words of the shell and of the prelude that some systems also have as programs.
  static const char OWN_WORDS[] = " alias bg cd command echo false fc fg getopts hash jobs kill not"
                                  " printf pwd read test time true type ulimit umask unalias wait ";
  if (!is_shell_word(name) || strpbrk(name, "=%") || (strchr(name, '/') && name[0] != '/') ||
      strstr(OWN_WORDS, text_format(arena, " %s ", name).data)) {
    return NULL;
  }
  for (Text rest = text_from(search_path); rest.length;) {
    const char *path = path_join(arena, text_copy(arena, text_split(&rest, ':')).data, name);
    if (is_executable(path)) {
      return has_executable_header(path) ? path : NULL;
    }
  }
  return NULL;
}

static bool compile_stage(Arena *arena, const char **next, const char *search_path, Stage *stage) {
  for (*next += strspn(*next, " \t"); **next && **next != '|'; *next += strspn(*next, " \t")) {
    const char *word = take_word(arena, next);
    if (!word) {
      return false;
    }
    VECTOR_PUSH(arena, &stage->words, word);
  }
  if (!stage->words.count) {
    return false;
  }
  stage->program = find_program(arena, stage->words.items[0], search_path);
  VECTOR_PUSH(arena, &stage->words, NULL);
  return stage->program != NULL;
}

DirectScript *direct_compile(Arena *arena, const Script *script, const char *search_path) {
  DirectScript *direct = ARENA_NEW(arena, DirectScript);
  for (size_t i = 0; i < script->commands.count; i++) {
    Pipeline pipeline = {.line = script->commands.items[i].line};
    const char *next = text_copy(arena, script->commands.items[i].text).data;
    do {
      Stage stage = {0};
      if (pipeline.stages.count == MAX_STAGES ||
          !compile_stage(arena, &next, search_path, &stage)) {
        return NULL;
      }
      VECTOR_PUSH(arena, &pipeline.stages, stage);
    } while (*next++ == '|');
    VECTOR_PUSH(arena, &direct->pipelines, pipeline);
  }
  return direct;
}

// Reads from *input and closes it. Unless the stage is the last, leaves its own output there.
// Returns 0 if it cannot start.
static pid_t start_stage(const Stage *stage, int *input, bool is_last) {
  int ends[2] = {STDIN_FILENO, STDOUT_FILENO};
  int error = is_last || pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
  pid_t process = 0;
  if (!error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, *input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    error = posix_spawn(&process, stage->program, &actions, NULL, (char *const *)stage->words.items,
                        environ);
    posix_spawn_file_actions_destroy(&actions);
  }
  if (error) {
    dprintf(STDERR_FILENO, "%s: %s\n", stage->program, strerror(error));
  }
  if (*input != STDIN_FILENO) {
    close(*input);
  }
  if (ends[1] != STDOUT_FILENO) {
    close(ends[1]);
  }
  *input = ends[0];
  return error ? 0 : process;
}

static int run_pipeline(const Pipeline *pipeline) {
  pid_t processes[MAX_STAGES];
  size_t count = pipeline->stages.count;
  int input = STDIN_FILENO;
  for (size_t i = 0; i < count; i++) {
    processes[i] = start_stage(&pipeline->stages.items[i], &input, i + 1 == count);
  }
  int result = 0;
  for (size_t i = 0; i < count; i++) {
    int ending = 0;
    bool ran = processes[i] && waitpid(processes[i], &ending, 0) > 0;
    int status = ran ? script_exit_status(ending) : CANNOT_RUN;
    if (script_crash_signal(status)) {
      dprintf(STDERR_FILENO, "%s: %s\n", pipeline->stages.items[i].words.items[0],
              strsignal(script_crash_signal(status)));
      result = status;
    } else if (status && !script_crash_signal(result)) {
      result = status;
    }
  }
  return result;
}

int direct_run(const DirectScript *script) {
  for (size_t i = 0; i < script->pipelines.count; i++) {
    const Pipeline *pipeline = &script->pipelines.items[i];
    int status = run_pipeline(pipeline);
    if (status) {
      dprintf(STDERR_FILENO, "RUN at line %zu failed with exit status %d\n", pipeline->line,
              status);
      return status;
    }
  }
  return 0;
}
