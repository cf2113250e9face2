// RUN: cufir-opt --cse %s | FileCheck %s
// A load is replaced by an earlier one unless a write on some way between them may change it.

// CHECK-LABEL: @past_other_stores
// CHECK: fir.load
// CHECK-NOT: fir.load
// CHECK: return
func.func @past_other_stores(%p: !fir.ref<i32>, %n: index) {
  %local = fir.alloca i32
  %0 = fir.load %p : !fir.ref<i32>
  fir.store %0 to %local : !fir.ref<i32>
  fir.do_loop %i = %n to %n step %n {
    %1 = fir.load %p : !fir.ref<i32>
    fir.store %1 to %local : !fir.ref<i32>
  }
  return
}

// CHECK-LABEL: @store_later_in_the_loop
// CHECK: fir.do_loop
// CHECK-NEXT: fir.load
func.func @store_later_in_the_loop(%p: !fir.ref<i32>, %q: !fir.ref<i32>, %n: index) -> i32 {
  %0 = fir.load %p : !fir.ref<i32>
  fir.do_loop %i = %n to %n step %n {
    %1 = fir.load %p : !fir.ref<i32>
    %2 = arith.addi %1, %1 : i32
    fir.store %2 to %q : !fir.ref<i32>
  }
  return %0 : i32
}

// CHECK-LABEL: @store_on_a_back_edge
// CHECK: ^bb1:
// CHECK-NEXT: fir.load
// CHECK-NOT: fir.load
// CHECK: return
func.func @store_on_a_back_edge(%p: !fir.ref<i32>, %again: i1) -> i32 {
  %0 = fir.load %p : !fir.ref<i32>
  cf.br ^head
^head:
  %1 = fir.load %p : !fir.ref<i32>
  cf.cond_br %again, ^body, ^end
^body:
  %2 = fir.load %p : !fir.ref<i32>
  %3 = arith.addi %1, %2 : i32
  fir.store %3 to %p : !fir.ref<i32>
  cf.br ^head
^end:
  return %0 : i32
}

// CHECK-LABEL: @escaped
// CHECK-COUNT-2: fir.load
func.func @escaped(%anywhere: !fir.ref<i32>, %slot: !fir.llvm_ptr<!fir.ref<i32>>) -> i32 {
  %local = fir.alloca i32
  fir.store %local to %slot : !fir.llvm_ptr<!fir.ref<i32>>
  %0 = fir.load %local : !fir.ref<i32>
  fir.store %0 to %anywhere : !fir.ref<i32>
  %1 = fir.load %local : !fir.ref<i32>
  return %1 : i32
}

// CHECK-LABEL: @volatile
// CHECK-COUNT-2: fir.load
func.func @volatile(%p: !fir.ref<i32, volatile>) {
  %0 = fir.load %p : !fir.ref<i32, volatile>
  %1 = fir.load %p : !fir.ref<i32, volatile>
  return
}

// What the host has read or computed from a reference does not stand in for the device's own.
// CHECK-LABEL: @kernel
// CHECK: cuf.kernel
// CHECK-NEXT: fir.load
// CHECK-NEXT: fir.store
func.func @kernel(%p: !fir.ref<i32>, %n: index) -> (i32, index) {
  %local = fir.alloca i32
  %0 = fir.load %p : !fir.ref<i32>
  %1 = arith.muli %n, %n : index
  cuf.kernel<<<*, *>>> (%i : index) = (%n : index) to (%n : index) step (%n : index) {
    %2 = fir.load %p : !fir.ref<i32>
    fir.store %2 to %local : !fir.ref<i32>
    "fir.end"() : () -> ()
  }
  return %0, %1 : i32, index
}
