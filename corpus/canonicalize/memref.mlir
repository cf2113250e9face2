// Constant sizes and subscripts move into types and maps, and unread buffers go.
// RUN: cufir-opt --canonicalize=test-convergence %s | FileCheck %s

// CHECK-LABEL: @sizes
// CHECK: %[[M:.*]] = memref.alloc(%arg0) : memref<6x?xf32>
// CHECK: %[[V:.*]] = affine.load %[[M]][5, symbol(%arg0) - 1]
// CHECK: return %[[V]], %c6, %arg0
func.func @sizes(%n: index) -> (f32, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %m = memref.alloc(%c6, %n) : memref<?x?xf32>
  %rows = memref.dim %m, %c0 : memref<?x?xf32>
  %columns = memref.dim %m, %c1 : memref<?x?xf32>
  %last = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%n]
  %v = affine.load %m[%c6 - 1, %last] : memref<?x?xf32>
  return %v, %rows, %columns : f32, index, index
}

// CHECK-LABEL: @only_written
// CHECK-NEXT: return
func.func @only_written(%x: f32) {
  %m = memref.alloc() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  memref.dealloc %m : memref<f32>
  return
}

// CHECK-LABEL: @escapes
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.store
func.func @escapes(%slot: memref<memref<f32>>) {
  %m = memref.alloc() : memref<f32>
  memref.store %m, %slot[] : memref<memref<f32>>
  return
}
