// A host compiler in miniature. It optimises a FIR file, keeps multiplications in their loops,
// counts the loops with a pass of its own, and prints the result. It is valid C and C++.
#include <cufir/ir.h>

#include <stdio.h>
#include <string.h>

static void show(const cufir_diagnostic *diagnostic, void *stream) {
  fprintf((FILE *)stream, "%s:%u: %s\n", diagnostic->file, diagnostic->line, diagnostic->message);
}

static bool write_to(const char *bytes, size_t length, void *stream) {
  return fwrite(bytes, 1, length, (FILE *)stream) == length;
}

static bool is_named(const cufir_operation *operation, const char *name) {
  return strcmp(cufir_operation_name(operation), name) == 0;
}

static const char *keep_products(const cufir_operation *container, const cufir_operation *candidate,
                                 void *data) {
  (void)data;
  return is_named(container, "fir.do_loop") && is_named(candidate, "arith.muli")
             ? "is cheaper to repeat than to keep in a register"
             : NULL;
}

static bool count_loops(cufir_pass_run *run, cufir_operation *root, void *count) {
  for (cufir_operation *operation = root; operation;
       operation = cufir_operation_next(operation, root)) {
    if (is_named(operation, "fir.do_loop")) {
      cufir_pass_report(run, CUFIR_REMARK, operation, "here is a loop");
      ++*(int *)count;
    }
  }
  return true;
}

int main(int argc, char **argv) {
  int loops = 0;
  cufir_context *context = cufir_context_create(CUFIR_REPORT_REMARKS, show, stderr);
  bool is_ready = context && cufir_context_add_move_answers(context, keep_products, NULL, NULL) &&
                  cufir_context_add_pass(context, "count", "Count loops", count_loops, &loops);
  cufir_module *module =
      is_ready ? cufir_module_parse_file(context, argc > 1 ? argv[1] : "-") : NULL;
  bool is_done = module && cufir_module_run(module, "cuf-optimize,func.func(count)") &&
                 cufir_module_print(module, 0, write_to, stdout);
  cufir_module_destroy(module);
  cufir_context_destroy(context);
  printf("// loops: %d\n", loops);
  return is_done ? 0 : 1;
}
