// RUN: cufir-opt --cse %s | FileCheck %s
// RUN: cufir-opt --canonicalize %s | FileCheck %s
// A kernel has the effects of its body: it goes if that only reads, and stays if it writes.

// CHECK-LABEL: @reads
// CHECK-NEXT: return
func.func @reads(%p: !fir.ref<i32>, %n: index) {
  cuf.kernel<<<*, *>>> (%i : index) = (%n : index) to (%n : index) step (%n : index) {
    %0 = fir.load %p : !fir.ref<i32>
    "fir.end"() : () -> ()
  }
  return
}

// CHECK-LABEL: @writes
// CHECK-NEXT: cuf.kernel
func.func @writes(%p: !fir.ref<index>, %n: index, %flag: i1) {
  cuf.kernel<<<*, *>>> (%i : index) = (%n : index) to (%n : index) step (%n : index) {
    fir.if %flag {
      fir.store %i to %p : !fir.ref<index>
    }
    "fir.end"() : () -> ()
  }
  return
}
