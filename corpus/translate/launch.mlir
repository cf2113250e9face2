// A plain gpu.launch over memrefs, with affine and scf inside, reaches valid SPIR-V.
// RUN: cufir-opt --gpu-kernel-outlining %s | cufir-translate -o %t.spv
// RUN: spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s
// RUN: not cufir-translate %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=EARLY
// RUN: spirv-val %t.spv

// CHECK: OpEntryPoint Kernel %{{.*}} "rows_kernel"
// CHECK: OpAtomicIAdd
func.func @rows(%matrix: memref<?x8xf32>, %sums: memref<?xf32>, %count: memref<i32>, %n: index) {
  %c1 = arith.constant 1 : index
  // EARLY: launch.mlir:[[@LINE+1]]:3: error: this launch is not in a gpu.module
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %zero = arith.constant 0.0 : f32
    %one = arith.constant 1.0 : f32
    %sum = affine.for %j = 0 to 8 iter_args(%partial = %zero) -> f32 {
      %element = memref.load %matrix[%bx, %j] : memref<?x8xf32>
      %next = arith.addf %partial, %element : f32
      affine.yield %next : f32
    }
    %small = scf.while (%x = %sum) : (f32) -> f32 {
      %is_large = arith.cmpf ogt, %x, %one : f32
      %root = math.log %x : f32
      scf.condition(%is_large) %root : f32
    } do {
    ^bb0(%x: f32):
      scf.yield %x : f32
    }
    memref.store %small, %sums[%bx] : memref<?xf32>
    %step = arith.constant 1 : i32
    %old = memref.atomic_rmw addi %step, %count[] : (i32, memref<i32>) -> i32
    gpu.terminator
  }
  return
}
