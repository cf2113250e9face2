// A launch's body becomes a kernel: values from outside become arguments, and ids become queries.
// RUN: cufir-opt --gpu-kernel-outlining %s | FileCheck %s
// RUN: cufir-opt --gpu-kernel-outlining='data-layout-str=#dlti.dl_spec<index=32:i32>' %s | FileCheck %s --check-prefix=LAYOUT
// RUN: not cufir-opt --gpu-kernel-outlining=data-layout-str=32 %s 2>&1 | FileCheck %s --check-prefix=BAD

// CHECK: module attributes {gpu.container_module}
// LAYOUT: gpu.module @fill_kernel attributes {dlti.dl_spec = #dlti.dl_spec<index{{ ?= ?32 ?: ?}}i32>}
// BAD: error: 'data-layout-str' must be a #dlti.dl_spec

// CHECK-LABEL: func @fill(
// CHECK: gpu.launch_func @fill_kernel::@fill_kernel {{.*}} args(%arg1 : f32, %arg0 : memref<?xf32>)
// CHECK: gpu.func @fill_kernel(%[[X:.*]]: f32, %[[A:.*]]: memref<?xf32>) workgroup(%[[TILE:.*]] : memref<4xf32, 3>) kernel
// CHECK-SAME: attributes {known_block_size = array<i32: 4, 4, 4>}
// CHECK: memref.store %[[X]], %[[TILE]][%thread_id_x]
// CHECK: cf.br
// CHECK: memref.store %[[X]], %[[A]][%block_id_x]
// CHECK-NEXT: gpu.return
func.func @fill(%a: memref<?xf32>, %x: f32, %n: index) {
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c4, %gz = %c4)
      threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c4, %sz = %c4) workgroup(%tile : memref<4xf32, 3>) {
    memref.store %x, %tile[%tx] : memref<4xf32, 3>
    cf.br ^rest
  ^rest:
    memref.store %x, %a[%bx] : memref<?xf32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func @chained(
// CHECK: %[[DONE:.*]] = gpu.launch_func async [%arg1] @chained_kernel::@chained_kernel {{.*}} dynamic_shared_memory_size %arg2
// CHECK: return %[[DONE]]
func.func @chained(%n: index, %before: !gpu.async.token, %bytes: i32) -> !gpu.async.token {
  %done = gpu.launch async [%before] blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) dynamic_shared_memory_size %bytes {
    gpu.terminator
  }
  return %done : !gpu.async.token
}

// The size of a cluster is counted in blocks; gpu.cluster_dim is the number of clusters.
// CHECK-LABEL: gpu.func @clustered_kernel(
// CHECK: %[[SIZE:.*]] = gpu.cluster_dim_blocks x
// CHECK: memref.store %[[SIZE]]
func.func @clustered(%n: index, %out: memref<index>) {
  gpu.launch clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n)
      blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    memref.store %kx, %out[] : memref<index>
    gpu.terminator
  }
  return
}
