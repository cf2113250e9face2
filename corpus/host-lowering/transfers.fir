// Both sides of a transfer get a descriptor, each with its own shape.
// RUN: cufir-opt --cuf-to-runtime %s | FileCheck %s --implicit-check-not=cuf.

// CHECK-LABEL: func.func @constant(
// CHECK: %[[SLOT:.*]] = fir.alloca f64
// CHECK: %[[VALUE:.*]] = fir.convert %c1_i32 : (i32) -> f64
// CHECK: fir.store %[[VALUE]] to %[[SLOT]]
// CHECK: fir.embox %[[SLOT]] :
// CHECK: fir.embox %arg0(
// CHECK: fir.call @cufir_assign(
func.func @constant(%d: !fir.ref<!fir.array<8xf64>>) {
  %one = arith.constant 1 : i32
  cuf.data_transfer %one to %d {transfer_kind = #cuf.cuda_transfer<host_device>} : i32, !fir.ref<!fir.array<8xf64>>
  return
}

// The source's own bounds win over the transfer's shape, since the allocatable takes them.
// CHECK-LABEL: func.func @reallocating(
// CHECK: %[[BOUNDS:.*]] = fir.shape_shift
// CHECK: fir.embox %{{.*}}(%[[BOUNDS]])
// CHECK: fir.call @cufir_assign_allocatable(
func.func @reallocating(%h: !fir.ref<!fir.array<?xf32>>, %d: !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>, %n: index) {
  %shape = fir.shape %n : (index) -> !fir.shape<1>
  %bounds = fir.shape_shift %n, %n : (index, index) -> !fir.shapeshift<1>
  %a = fir.declare %h(%bounds) {uniq_name = "h"} : (!fir.ref<!fir.array<?xf32>>, !fir.shapeshift<1>) -> !fir.ref<!fir.array<?xf32>>
  cuf.data_transfer %a to %d, %shape : !fir.shape<1> {transfer_kind = #cuf.cuda_transfer<host_device>} : !fir.ref<!fir.array<?xf32>>, !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>
  return
}
