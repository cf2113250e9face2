// RUN: cufir-opt %s | cufir-opt | FileCheck %s
// RUN: cufir-opt --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC
// Forms that MLIR reads but does not print.

// CHECK: fir.field_index a, !fir.type<t(l:i32){a:i32}>(%arg0) : i32
// CHECK: fir.alloca i32{{$}}
// CHECK: fir.embox %{{[0-9]+}} :
// CHECK: arith.cmpi slt,
func.func @f(%i: i32) {
  %0 = fir.field_index a, !fir.type<t(l:i32){a:i32}>(%i : i32)
  %1 = fir.alloca i32 {}
  %2 = fir.embox %1() : (!fir.ref<i32>) -> !fir.box<i32>
  %3 = arith.cmpi "slt", %i, %i : i32
  return
}

// CHECK: gpu.binary @b  [
// GENERIC: offloadingHandler = #gpu.select_object
gpu.binary @b [#gpu.object<#nvvm.target, "">]
