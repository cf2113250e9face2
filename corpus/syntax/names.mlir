// RUN: cufir-opt --allow-unregistered-dialect %s | FileCheck %s
// RUN: cufir-opt --allow-unregistered-dialect --mlir-print-op-generic %s \
// RUN:   | cufir-opt --allow-unregistered-dialect | FileCheck %s
// Values and blocks are renamed as MLIR names them, and may be used above their definitions.

// CHECK-LABEL: func.func @names(%arg0: index) -> i32 {
// CHECK-NEXT:    %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:    %c1_i32_0 = arith.constant 1 : i32
// CHECK-NEXT:    %0:2 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %c1_i32, %arg3 = %c1_i32_0) -> (i32, i32) {
// CHECK-NEXT:      %3 = arith.addi %arg2, %arg3 : i32
// CHECK:         cf.br ^bb2
// CHECK-NEXT:  ^bb1(%1: i32):  // pred: ^bb2
// CHECK-NEXT:    return %2 : i32
func.func @names(%n: index) -> i32 {
  %one = arith.constant 1 : i32
  %again = arith.constant 1 : i32
  %a, %b = scf.for %i = %n to %n step %n iter_args(%x = %one, %y = %again) -> (i32, i32) {
    %sum = arith.addi %x, %y : i32
    scf.yield %y, %sum : i32, i32
  }
  cf.br ^later
^exit(%unused: i32):
  return %product : i32
^later:
  %product = arith.muli %a, %b : i32
  cf.br ^exit(%b : i32)
}
