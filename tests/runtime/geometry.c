// However a loop is cut up, each of its iterations must run exactly once.
#include "runtime/geometry.h"

#include "testing.h"

static const int64_t TRIPS[] = {1, 2, 3, 31, 64, 65, 1000, 1025, 2046, 100003};

static void check_groups(Geometry geometry, size_t limit) {
  assert_in_range(geometry_product(geometry.local), 1, limit);
  for (int d = 0; d < 3; d++) {
    assert_int_equal(geometry.global[d] % geometry.local[d], 0);
    assert_true(geometry.global[d] > 0);
  }
}

static void check_loop(const DeviceInfo *device, size_t limit, const int64_t trips[3]) {
  Geometry loop = geometry_of_loop(device, limit, trips);
  Geometry reduction = geometry_of_reduction(device, limit, trips);
  check_groups(loop, limit);
  check_groups(reduction, limit);
  assert_true(geometry_product(reduction.global) <= 1024 * device->compute_units);
  for (int d = 0; d < 3; d++) {
    assert_in_range(loop.global[d], trips[d], (size_t)trips[d] + loop.local[d] - 1);
    assert_int_equal(reduction.chunks[d] > 0, device->is_cpu);
    if (device->is_cpu) {
      assert_in_range(reduction.chunks[d] * (int64_t)reduction.global[d], trips[d],
                      trips[d] + reduction.chunks[d] - 1);
    }
  }
}

TEST(loops_are_covered) {
  static const DeviceInfo DEVICES[] = {{.is_cpu = true, .compute_units = 1},
                                       {.is_cpu = true, .compute_units = 6},
                                       {.compute_units = 80}};
  const size_t count = COUNT_OF(TRIPS);
  for (size_t i = 0; i < count * count * count; i++) {
    int64_t trips[] = {TRIPS[i % count], TRIPS[i / count % count], TRIPS[i / count / count]};
    for (size_t k = 0; k < COUNT_OF(DEVICES); k++) {
      check_loop(&DEVICES[k], 4096, trips);
      check_loop(&DEVICES[k], 48, trips);
    }
  }
}

TEST(a_cpu_reduces_whole_columns) {
  DeviceInfo cpu = {.is_cpu = true, .compute_units = 2};
  Geometry geometry = geometry_of_reduction(&cpu, 4096, (int64_t[]){2048, 2048, 1});
  assert_int_equal(geometry.chunks[0], 2048);
  assert_true(geometry.global[1] >= cpu.compute_units);
}

TEST(a_flat_block_is_one_row) {
  Geometry geometry = geometry_of_grid((int64_t[]){2, 3, 4}, (int64_t[]){8, 4, 2}, true);
  assert_memory_equal(geometry.local, ((size_t[]){64, 1, 1}), sizeof geometry.local);
  assert_memory_equal(geometry.global, ((size_t[]){128, 3, 4}), sizeof geometry.global);
  assert_memory_equal(geometry.block, ((int32_t[]){8, 4, 2}), sizeof geometry.block);
}

TEST(limits_are_those_of_cuda) {
  assert_null(geometry_check_block((int64_t[]){4, 4, 64}));
  assert_non_null(geometry_check_block((int64_t[]){1, 1, 65}));
  assert_non_null(geometry_check_block((int64_t[]){33, 32, 1}));
  assert_non_null(geometry_check_block((int64_t[]){INT64_MAX, INT64_MAX, 1}));
  assert_non_null(geometry_check_block((int64_t[]){1, 0, 1}));
  assert_null(geometry_check_grid((int64_t[]){INT32_MAX, 65535, 65535}));
  assert_non_null(geometry_check_grid((int64_t[]){1, 65536, 1}));
  assert_non_null(geometry_check_grid((int64_t[]){-2, 1, 1}));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(loops_are_covered),
      cmocka_unit_test(a_cpu_reduces_whole_columns),
      cmocka_unit_test(a_flat_block_is_one_row),
      cmocka_unit_test(limits_are_those_of_cuda),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
