// Ranges pass through a scalar variable as long as its address goes nowhere else.
// RUN: cufir-opt --int-range-optimizations --arith-unsigned-when-equivalent %s | FileCheck %s

// A DO loop as flang writes it: the variable starts at 1 and its increment does not wrap.
// CHECK-LABEL: func.func @do_variable
// CHECK: test.reflect_bounds {smax = 2147483647 : si32, smin = 1 : si32
// CHECK: arith.divui
func.func @do_variable(%n: index, %out: !fir.ref<i32>) {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %memory = fir.alloca i32
  %i = fir.declare %memory {uniq_name = "i"} : (!fir.ref<i32>) -> !fir.ref<i32>
  %last = fir.do_loop %index = %c1 to %n step %c1 iter_args(%now = %one) -> (i32) {
    fir.store %now to %i : !fir.ref<i32>
    %value = fir.load %i : !fir.ref<i32>
    %seen = test.reflect_bounds %value : i32
    %week = arith.divsi %value, %seven : i32
    fir.store %week to %out : !fir.ref<i32>
    %next = arith.addi %value, %one overflow<nsw> : i32
    fir.result %next : i32
  }
  fir.store %last to %i : !fir.ref<i32>
  return
}

// CHECK-LABEL: func.func @assigned
// CHECK: test.reflect_bounds {smax = 9 : si32, smin = 4 : si32
func.func @assigned(%c: i1) {
  %four = arith.constant 4 : i32
  %nine = arith.constant 9 : i32
  %memory = fir.alloca i32
  %k:2 = hlfir.declare %memory {uniq_name = "k"} : (!fir.ref<i32>) -> (!fir.ref<i32>, !fir.ref<i32>)
  hlfir.assign %four to %k#0 : i32, !fir.ref<i32>
  fir.if %c {
    fir.store %nine to %k#1 : !fir.ref<i32>
  }
  %value = fir.load %k#0 : !fir.ref<i32>
  %seen = test.reflect_bounds %value : i32
  return
}

// CHECK-LABEL: func.func @passed_to_a_call
// CHECK: %[[VALUE:.*]] = fir.load
// CHECK: return %[[VALUE]]
func.func private @change(!fir.ref<i32>)
func.func @passed_to_a_call() -> i32 {
  %four = arith.constant 4 : i32
  %memory = fir.alloca i32
  %k = fir.declare %memory {uniq_name = "k"} : (!fir.ref<i32>) -> !fir.ref<i32>
  fir.store %four to %memory : !fir.ref<i32>
  fir.call @change(%k) : (!fir.ref<i32>) -> ()
  %value = fir.load %memory : !fir.ref<i32>
  return %value : i32
}

// CHECK-LABEL: func.func @never_assigned
// CHECK: %[[VALUE:.*]] = fir.if
// CHECK: return %[[VALUE]]
func.func @never_assigned(%c: i1) -> i32 {
  %four = arith.constant 4 : i32
  %warp_size = fir.alloca i32
  %value = fir.if %c -> (i32) {
    %loaded = fir.load %warp_size : !fir.ref<i32>
    fir.result %loaded : i32
  } else {
    fir.result %four : i32
  }
  return %value : i32
}

// CHECK-LABEL: func.func @written_earlier_in_the_text
// CHECK: test.reflect_bounds {smax = 9 : si32, smin = 4 : si32
func.func @written_earlier_in_the_text() {
  %four = arith.constant 4 : i32
  %nine = arith.constant 9 : i32
  cf.br ^make
^write:
  fir.store %nine to %k : !fir.ref<i32>
  cf.br ^read
^make:
  %k = fir.alloca i32
  fir.store %four to %k : !fir.ref<i32>
  cf.br ^write
^read:
  %value = fir.load %k : !fir.ref<i32>
  %seen = test.reflect_bounds %value : i32
  return
}

// Run in order, the loop would never change the maximum. The pattern of the reduction must stay.
// CHECK-LABEL: func.func @reduction
// CHECK: arith.cmpi sgt
// CHECK: arith.select
func.func @reduction() -> index {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %c20 = arith.constant 20 : index
  %most = fir.alloca index
  fir.store %c20 to %most : !fir.ref<index>
  cuf.kernel<<<*, *>>> (%i : index) = (%c1 : index) to (%c9 : index) step (%c1 : index) {
    %old = fir.load %most : !fir.ref<index>
    %keeps = arith.cmpi sgt, %old, %i : index
    %new = arith.select %keeps, %old, %i : index
    fir.store %new to %most : !fir.ref<index>
    "fir.end"() : () -> ()
  }
  %result = fir.load %most : !fir.ref<index>
  return %result : index
}
