// Loops lose the carried values that only feed themselves, and keep what steers them.
// RUN: cufir-opt --remove-dead-values %s | FileCheck %s

// CHECK-LABEL: func.func @counted
// CHECK: %[[R:.*]]:2 = fir.do_loop {{.*}} iter_args(%[[SUM:[a-z0-9]+]] = %arg1) -> (index, i32) {
// CHECK-NOT: arith.mulf
// CHECK: fir.result %{{[a-z0-9]+}}, %{{[0-9]+}} : index, i32
// CHECK: return %[[R]]#1
func.func @counted(%n: index, %x: i32, %y: f32) -> i32 {
  %c1 = arith.constant 1 : index
  %r:3 = fir.do_loop %i = %c1 to %n step %c1 iter_args(%square = %y, %sum = %x) -> (index, f32, i32) {
    %next = arith.mulf %square, %square : f32
    %twice = arith.addi %sum, %sum : i32
    fir.result %i, %next, %twice : index, f32, i32
  }
  return %r#2 : i32
}

// The flag stays although no result is used.
// CHECK-LABEL: func.func @searching
// CHECK: fir.iterate_while ({{.*}}) and (%{{[a-z0-9]+}} = %arg1) {
// CHECK: %[[MORE:.*]] = fir.call @step
// CHECK-NEXT: fir.result %[[MORE]] : i1
func.func private @step(index) -> i1
func.func @searching(%n: index, %start: i1, %x: i32) {
  %c1 = arith.constant 1 : index
  %r:2 = fir.iterate_while (%i = %c1 to %n step %c1) and (%ok = %start) iter_args(%count = %x) -> (i32) {
    %more = fir.call @step(%i) : (index) -> i1
    %next = arith.addi %count, %x : i32
    fir.result %more, %next : i1, i32
  }
  return
}

// A result that is unused stays while the body reads the argument that goes with it.
// CHECK-LABEL: func.func @halving
// CHECK: scf.while (%{{[a-z0-9]+}} = %arg0) : (i32) -> i32 {
// CHECK-NOT: arith.addi
func.func @halving(%n: i32, %out: memref<i32>) {
  %one = arith.constant 1 : i32
  %r:2 = scf.while (%steps = %one, %left = %n) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ugt, %left, %one : i32
    scf.condition(%more) %left, %steps : i32, i32
  } do {
  ^bb0(%left: i32, %steps: i32):
    %half = arith.shrui %left, %one : i32
    memref.store %half, %out[] : memref<i32>
    %next = arith.addi %steps, %one : i32
    scf.yield %next, %half : i32, i32
  }
  return
}

// CHECK-LABEL: func.func @idle
// CHECK-NEXT: return
func.func @idle(%n: index, %x: f32) {
  %r = affine.for %i = 0 to %n iter_args(%y = %x) -> f32 {
    %z = arith.addf %y, %x : f32
    affine.yield %z : f32
  }
  return
}
