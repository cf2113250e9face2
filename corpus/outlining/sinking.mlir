// Cheap values are copied into a launch, unless that would make it need further values.
// RUN: cufir-opt --gpu-launch-sink-index-computations %s | FileCheck %s

// CHECK-LABEL: func @size_of_used_memref
// CHECK: gpu.launch
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0
// CHECK-NEXT: %[[SIZE:.*]] = memref.dim %arg0, %[[ZERO]]
// CHECK-NEXT: memref.store %[[SIZE]], %arg0[%[[ZERO]]]
func.func @size_of_used_memref(%a: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %a, %c0 : memref<?xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    memref.store %size, %a[%c0] : memref<?xindex>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func @left_outside
// CHECK: gpu.launch
// CHECK-NEXT: memref.store
// CHECK-NEXT: gpu.terminator
func.func @left_outside(%a: memref<?xindex>, %other: memref<?xf32>, %n: index) {
  %size = memref.dim %other, %n : memref<?xf32>
  %square = arith.muli %n, %n : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    memref.store %size, %a[%square] : memref<?xindex>
    gpu.terminator
  }
  return
}
