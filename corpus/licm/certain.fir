// RUN: cufir-opt --flang-licm %s | FileCheck %s
// What may trap leaves a loop only if it was certain to run anyway.

// CHECK-LABEL: @entered
// CHECK: fir.load
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: fir.do_loop
// CHECK-NEXT: fir.if
// CHECK-NEXT: arith.remsi
// CHECK: fir.call @may_stop
// CHECK-NEXT: arith.divui
func.func @entered(%p: !fir.ref<i32>, %b: i32, %flag: i1) {
  %one = arith.constant 1 : index
  %c = arith.constant 3 : i32
  %local = fir.alloca !fir.array<?xi32>, %one
  %first = fir.convert %local : (!fir.ref<!fir.array<?xi32>>) -> !fir.ref<i32>
  fir.do_loop %i = %one to %one step %one {
    %a = fir.load %first : !fir.ref<i32>
    %0 = arith.divsi %a, %b : i32
    fir.if %flag {
      %1 = arith.remsi %a, %b : i32
    }
    fir.call @may_stop() : () -> ()
    %2 = arith.divui %a, %b : i32
  }
  return
}

// CHECK-LABEL: @never_entered
// CHECK: fir.do_loop
// CHECK-NEXT: fir.load
func.func @never_entered(%p: !fir.ref<i32>) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  fir.do_loop %i = %two to %one step %one {
    %a = fir.load %p : !fir.ref<i32>
  }
  return
}

func.func private @may_stop()
