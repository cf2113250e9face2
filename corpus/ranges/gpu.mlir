// Ids and sizes are unsigned 32-bit values until a launch or an attribute says more.
// RUN: cufir-opt --int-range-optimizations --arith-unsigned-when-equivalent %s | FileCheck %s

// CHECK-LABEL: func.func @signs
// CHECK: arith.divui {{.*}} : index
// CHECK: arith.divsi {{.*}} : i32
// CHECK: arith.divui {{.*}} : i32
func.func @signs(%wide: index, %narrow: i8) -> (index, i32, i32) {
  %c5 = arith.constant 5 : index
  %five = arith.constant 5 : i32
  %any = gpu.block_id y
  %bounded = gpu.block_id y upper_bound 65535
  %any32 = arith.index_cast %any : index to i32
  %bounded32 = arith.index_cast %bounded : index to i32
  %0 = arith.divsi %any, %c5 : index
  %1 = arith.divsi %any32, %five : i32
  %2 = arith.divsi %bounded32, %five : i32
  return %0, %1, %2 : index, i32, i32
}

// CHECK-LABEL: func.func @declared
// CHECK: {smax = 3 : index, smin = 0 : index
// CHECK: {smax = 6 : index, smin = 6 : index
// CHECK: {smax = 23 : index, smin = 0 : index
// CHECK: {smax = 4294967295 : index, smin = 1 : index
func.func @declared() attributes {gpu.known_block_size = array<i32: 32, 4, 1>,
                                  gpu.known_grid_size = array<i32: 2, 6, 1>} {
  %thread = gpu.thread_id y
  %blocks = gpu.grid_dim y
  %global = gpu.global_id y
  %clusters = gpu.cluster_dim y
  %0 = test.reflect_bounds %thread : index
  %1 = test.reflect_bounds %blocks : index
  %2 = test.reflect_bounds %global : index
  %3 = test.reflect_bounds %clusters : index
  return
}

// The launch counts, and not the function around it. A cluster id is not below the cluster size.
// CHECK-LABEL: func.func @launched
// CHECK: {smax = 63 : index, smin = 0 : index
// CHECK: {smax = 4294967294 : index, smin = 0 : index
// CHECK: {smax = 63 : index, smin = 0 : index
// CHECK: {smax = 1 : index, smin = 0 : index
func.func @launched(%n: index) attributes {gpu.known_block_size = array<i32: 8, 8, 8>} {
  %c2 = arith.constant 2 : index
  %c64 = arith.constant 64 : index
  gpu.launch clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c2, %kz = %c2)
             blocks(%bx, %by, %bz) in (%gx = %c64, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %n, %sz = %n) {
    %y = gpu.thread_id y
    %in_cluster = gpu.cluster_block_id x
    %0 = test.reflect_bounds %tx : index
    %1 = test.reflect_bounds %y : index
    %2 = test.reflect_bounds %cx : index
    %3 = test.reflect_bounds %in_cluster : index
    gpu.terminator
  }
  return
}
