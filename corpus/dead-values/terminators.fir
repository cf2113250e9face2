// A terminator is never dead, and the arguments of a launch or a kernel loop are part of it.
// RUN: cufir-opt --remove-dead-values %s | FileCheck %s

// CHECK-LABEL: func.func @launch
// CHECK: gpu.launch blocks
// CHECK-NEXT: memref.store
// CHECK-NEXT: gpu.terminator
func.func @launch(%out: memref<index>, %n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %unused = arith.addi %bx, %sy : index
    memref.store %tz, %out[] : memref<index>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func.func @kernel_loop
// CHECK: cuf.kernel<<<*, *>>> (%{{[a-z0-9]+}} : index)
// CHECK-NEXT: fir.store
// CHECK-NEXT: "fir.end"
func.func @kernel_loop(%out: !fir.ref<index>, %n: index) {
  cuf.kernel<<<*, *>>> (%i : index) = (%n : index) to (%n : index) step (%n : index) {
    %unused = fir.convert %i : (index) -> i32
    fir.store %n to %out : !fir.ref<index>
    "fir.end"() : () -> ()
  }
  return
}
