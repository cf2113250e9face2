// Separate contexts on separate threads. Under ThreadSanitizer this shows that they share nothing.
#include "fixture.h"
#include "testing.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 50 };

static void *compile_repeatedly(void *successes) {
  for (int round = 0; round < ROUNDS; round++) {
    Fixture fixture;
    fixture_open(&fixture, CUFIR_REPORT_REMARKS | CUFIR_VERIFY_EACH_PASS);
    *(int *)successes += !fixture_parse(&fixture, "func.fnuc @typo()") &&
                         fixture_parse(&fixture, LOOP) &&
                         cufir_module_run(fixture.module, "cuf-optimize,remove-dead-values") &&
                         fixture_has_hoisted(&fixture);
    fixture_close(&fixture);
  }
  return NULL;
}

TEST(contexts_work_side_by_side) {
  pthread_t threads[THREADS];
  int successes[THREADS] = {0};
  for (size_t i = 0; i < THREADS; i++) {
    assert_int_equal(pthread_create(&threads[i], NULL, compile_repeatedly, &successes[i]), 0);
  }
  for (size_t i = 0; i < THREADS; i++) {
    assert_int_equal(pthread_join(threads[i], NULL), 0);
    assert_int_equal(successes[i], ROUNDS);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(contexts_work_side_by_side)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
