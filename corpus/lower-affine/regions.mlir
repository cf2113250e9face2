// Loops and conditionals keep their bodies and results; maps with several results become extrema.
// RUN: cufir-opt --lower-affine %s | FileCheck %s --implicit-check-not=affine.

// CHECK-LABEL: func @clipped_sum
// CHECK-SAME: (%[[A:.*]]: memref<?xf32>, %[[FROM:.*]]: index, %[[TO:.*]]: index, %[[START:.*]]: f32)
// CHECK: %[[LOWER:.*]] = arith.maxsi %c0, %[[FROM]]
// CHECK: %[[UPPER:.*]] = arith.minsi %c64, %[[TO]]
// CHECK: %[[SUM:.*]] = scf.for %[[I:.*]] = %[[LOWER]] to %[[UPPER]] step %c2 iter_args(%{{.*}} = %[[START]])
// CHECK:   %[[NEXT:.*]] = arith.addi %[[I]], %c1
// CHECK:   memref.load %[[A]][%[[NEXT]]]
// CHECK:   scf.yield
// CHECK: return %[[SUM]]
func.func @clipped_sum(%a: memref<?xf32>, %from: index, %to: index, %start: f32) -> f32 {
  %sum = affine.for %i = max affine_map<()[s] -> (0, s)>()[%from]
      to min affine_map<()[s] -> (64, s)>()[%to] step 2 iter_args(%partial = %start) -> f32 {
    %x = affine.load %a[%i + 1] : memref<?xf32>
    %more = arith.addf %partial, %x : f32
    affine.yield %more : f32
  }
  return %sum : f32
}

// CHECK-LABEL: func @diagonal
// CHECK: scf.for
// CHECK:   %[[ON:.*]] = arith.cmpi eq
// CHECK:   %[[PAST:.*]] = arith.cmpi sge
// CHECK:   %[[BOTH:.*]] = arith.andi %[[ON]], %[[PAST]]
// CHECK:   %[[VALUE:.*]] = scf.if %[[BOTH]] -> (i32) {
// CHECK:     scf.yield %arg2
// CHECK:   } else {
// CHECK:     scf.yield %arg3
// CHECK:   memref.store %[[VALUE]], %arg0
func.func @diagonal(%a: memref<8x8xi32>, %row: index, %one: i32, %other: i32) {
  affine.for %j = 0 to 8 {
    %v = affine.if affine_set<(j)[r] : (j - r == 0, j - 2 >= 0)>(%j)[%row] -> i32 {
      affine.yield %one : i32
    } else {
      affine.yield %other : i32
    }
    affine.store %v, %a[symbol(%row), %j] : memref<8x8xi32>
  }
  return
}

// Other dialects stay as they are.
// CHECK-LABEL: func @nothing_affine
// CHECK-NEXT: fir.do_loop
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @nothing_affine(%n: index) {
  fir.do_loop %i = %n to %n step %n {
  }
  return
}
