// What a host compiler can do: walk the IR, change it in a pass, and forbid moves.
#include "fixture.h"
#include "testing.h"

#include <string.h>

static cufir_operation *find(cufir_operation *root, const char *name) {
  cufir_operation *operation = root;
  while (operation && strcmp(cufir_operation_name(operation), name) != 0) {
    operation = cufir_operation_next(operation, root);
  }
  assert_non_null(operation);
  return operation;
}

TEST(walks_the_ir) {
  Fixture fixture;
  fixture_open(&fixture, 0);
  assert_true(fixture_parse(&fixture, LOOP));
  cufir_operation *root = cufir_module_root(fixture.module);
  cufir_operation *loop = find(root, "fir.do_loop");
  cufir_operation *call = find(root, "fir.call");
  assert_ptr_equal(cufir_operation_parent(call), loop);
  assert_string_equal(cufir_operation_name(cufir_operation_skip(loop, root)), "func.return");
  assert_string_equal(cufir_operation_string(cufir_operation_parent(loop), "sym_name"), "loop");
  assert_true(cufir_operation_has_attribute(call, "callee"));
  assert_null(cufir_operation_string(call, "callee"));

  cufir_value *sum = cufir_operation_operand(call, 0);
  assert_true(cufir_value_is_used(sum));
  assert_ptr_equal(cufir_operation_result(find(root, "arith.addi"), 0), sum);
  assert_null(cufir_value_definition(cufir_operation_operand(cufir_value_definition(sum), 0)));
  assert_null(cufir_operation_operand(call, 1));
  assert_null(cufir_operation_result(call, 0));

  Capture text = {0};
  assert_true(cufir_value_print_type(fixture.module, sum, capture_write, &text));
  assert_true(
      cufir_operation_print_attribute(fixture.module, call, "callee", capture_write, &text));
  assert_string_equal(text.text, "i32@use");
  fixture_close(&fixture);
}

// Runs the pass on LOOP. The fixture is left open.
static bool run_pass(Fixture *fixture, cufir_pass *pass, void *data) {
  fixture_open(fixture, 0);
  assert_true(cufir_context_add_pass(fixture->context, "mine", "A test", pass, data));
  assert_true(fixture_parse(fixture, LOOP));
  return cufir_module_run(fixture->module, "mine");
}

static bool move_sum(cufir_pass_run *run, cufir_operation *root, void *before) {
  return cufir_pass_move_before(run, find(root, "arith.addi"), find(root, before));
}

TEST(a_pass_moves_an_operation) {
  Fixture fixture;
  assert_true(run_pass(&fixture, move_sum, (char[]){"fir.do_loop"}));
  assert_true(fixture_has_hoisted(&fixture));
  fixture_close(&fixture);
}

TEST(invalid_ir_is_caught_and_never_printed) {
  Fixture fixture;
  assert_false(run_pass(&fixture, move_sum, (char[]){"func.return"}));
  assert_true(fixture_said(&fixture, "mine left the IR so"));
  assert_string_equal(fixture_print(&fixture), "");
  assert_true(fixture_said(&fixture, "after an earlier failure"));
  fixture_close(&fixture);
}

static bool drop_sum(cufir_pass_run *run, cufir_operation *root, void *replaces_uses) {
  cufir_operation *sum = find(root, "arith.addi");
  if (*(const bool *)replaces_uses) {
    cufir_pass_replace_uses(run, cufir_operation_result(sum, 0), cufir_operation_operand(sum, 0));
  }
  return cufir_pass_erase(run, sum) && cufir_pass_set_string(run, root, "host.mark", "done");
}

TEST(a_pass_erases_only_what_is_unused) {
  Fixture fixture;
  assert_true(run_pass(&fixture, drop_sum, &(bool){true}));
  assert_null(strstr(fixture_print(&fixture), "arith.addi"));
  assert_non_null(strstr(fixture.output.text, "fir.call @use(%arg1)"));
  assert_non_null(strstr(fixture.output.text, "host.mark = \"done\""));
  fixture_close(&fixture);

  assert_false(run_pass(&fixture, drop_sum, &(bool){false}));
  assert_true(fixture_said(&fixture, "input:5:12: an operation cannot be erased"));
  fixture_close(&fixture);
}

TEST(a_name_is_taken_only_once) {
  Fixture fixture;
  fixture_open(&fixture, 0);
  assert_false(cufir_context_add_pass(fixture.context, "cse", "", drop_sum, NULL));
  assert_false(cufir_context_add_pass(fixture.context, "a,b", "", drop_sum, NULL));
  fixture_close(&fixture);
}

static const char *refuse_out_of(const cufir_operation *container, const cufir_operation *candidate,
                                 void *name) {
  (void)candidate;
  return strcmp(cufir_operation_name(container), name) ? NULL : "is pinned by the host";
}

static const char *refuse_from_descendant(const cufir_operation *container,
                                          const cufir_operation *descendant,
                                          const cufir_operation *candidate, void *name) {
  (void)descendant;
  return refuse_out_of(container, candidate, name);
}

static bool hoists(cufir_refuses_out_of *out_of, cufir_refuses_from_descendant *from_descendant,
                   char *container) {
  Fixture fixture;
  fixture_open(&fixture, CUFIR_REPORT_REMARKS);
  assert_true(cufir_context_add_move_answers(fixture.context, out_of, from_descendant, container));
  assert_true(fixture_parse(&fixture, LOOP));
  assert_true(cufir_module_run(fixture.module, "flang-licm"));
  bool has_hoisted = fixture_has_hoisted(&fixture);
  assert_true(has_hoisted != fixture_said(&fixture, "is pinned by the host"));
  fixture_close(&fixture);
  return has_hoisted;
}

TEST(either_answer_forbids_a_move) {
  assert_false(hoists(refuse_out_of, NULL, (char[]){"fir.do_loop"}));
  assert_true(hoists(refuse_out_of, NULL, (char[]){"func.func"}));
  assert_false(hoists(NULL, refuse_from_descendant, (char[]){"func.func"}));
  assert_true(hoists(NULL, refuse_from_descendant, (char[]){"fir.do_loop"}));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(walks_the_ir),
      cmocka_unit_test(a_pass_moves_an_operation),
      cmocka_unit_test(invalid_ir_is_caught_and_never_printed),
      cmocka_unit_test(a_pass_erases_only_what_is_unused),
      cmocka_unit_test(a_name_is_taken_only_once),
      cmocka_unit_test(either_answer_forbids_a_move),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
