// Parsing, running pipelines and printing through the public API, and how each of them fails.
#include "fixture.h"
#include "testing.h"

#include <string.h>

TEST(parses_runs_and_prints) {
  Fixture fixture;
  fixture_open(&fixture, 0);
  assert_true(fixture_parse(&fixture, LOOP));
  assert_false(fixture_has_hoisted(&fixture));
  assert_true(cufir_module_run(fixture.module, "builtin.module(func.func(flang-licm))"));
  assert_true(fixture_has_hoisted(&fixture));
  assert_string_equal(fixture.diagnostics.text, "");
  fixture_close(&fixture);
}

TEST(gives_remarks_on_request) {
  Fixture fixture;
  fixture_open(&fixture, CUFIR_REPORT_REMARKS);
  assert_true(fixture_parse(&fixture, LOOP));
  assert_true(cufir_module_run(fixture.module, "flang-licm"));
  assert_true(fixture_said(&fixture, "input:5:"));
  fixture_close(&fixture);
}

TEST(reads_only_the_given_bytes_and_counts_from_the_given_line) {
  Fixture fixture;
  fixture_open(&fixture, 0);
  const char *text = "module {}\n?";
  fixture.module = cufir_module_parse(fixture.context, "part", 40, text, strlen(text) - 1);
  assert_non_null(fixture.module);
  assert_null(cufir_module_parse(fixture.context, "part", 40, text, strlen(text)));
  assert_true(fixture_said(&fixture, "part:41:1: "));
  fixture_close(&fixture);
}

TEST(refuses_what_it_cannot_read) {
  Fixture fixture;
  fixture_open(&fixture, 0);
  assert_null(cufir_module_parse_file(fixture.context, "no such file"));
  assert_true(fixture_said(&fixture, "no such file:0:0: cannot read the input"));
  assert_null(cufir_module_parse(fixture.context, "huge", 1, "", (size_t)CUFIR_INPUT_LIMIT + 1));
  assert_true(fixture_said(&fixture, "larger than the limit of 2000 MiB"));
  fixture_close(&fixture);
}

TEST(a_bad_pipeline_changes_nothing) {
  Fixture fixture;
  fixture_open(&fixture, 0);
  assert_true(fixture_parse(&fixture, LOOP));
  cufir_pipeline *pipeline = cufir_pipeline_create(fixture.context);
  assert_false(cufir_pipeline_add(pipeline, "flang-licm,canonicalise"));
  assert_true(fixture_said(&fixture, "did you mean 'canonicalize'?"));
  assert_true(cufir_pipeline_run(pipeline, fixture.module));
  assert_false(fixture_has_hoisted(&fixture));
  cufir_pipeline_destroy(pipeline);
  fixture_close(&fixture);
}

TEST(a_writer_can_stop_the_printing) {
  Fixture fixture;
  fixture_open(&fixture, 0);
  assert_true(fixture_parse(&fixture, LOOP));
  Capture full = {.length = sizeof full.text};
  assert_false(cufir_module_print(fixture.module, 0, capture_write, &full));
  assert_non_null(strstr(fixture_print(&fixture), "func.func @loop"));
  fixture_close(&fixture);
}

TEST(works_without_a_handler) {
  cufir_context *context = cufir_context_create(0, NULL, NULL);
  assert_null(cufir_module_parse(context, "input", 1, "?", 1));
  assert_null(cufir_module_parse_file(context, "no such file"));
  cufir_context_destroy(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(parses_runs_and_prints),
      cmocka_unit_test(gives_remarks_on_request),
      cmocka_unit_test(reads_only_the_given_bytes_and_counts_from_the_given_line),
      cmocka_unit_test(refuses_what_it_cannot_read),
      cmocka_unit_test(a_bad_pipeline_changes_nothing),
      cmocka_unit_test(a_writer_can_stop_the_printing),
      cmocka_unit_test(works_without_a_handler),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
