// A kernel that calls a procedure of another file becomes code once the libraries are linked.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: cufir-translate user.fir -o user.spv --manifest=user.txt --library=user.bc
// RUN: cufir-translate owner.fir -o owner.spv --library=owner.bc
// RUN: grep -x 'import clear' user.txt && test ! -e user.spv && test ! -e owner.spv
// RUN: cufir-translate --link --emit=llvm owner.bc user.bc | FileCheck %s
// RUN: not cufir-translate --link user.fir 2>&1 | FileCheck %s --check-prefix=DAMAGED

// CHECK: define spir_kernel void @kernel(
// CHECK: store i32 42, ptr addrspace(1) %0
// DAMAGED: error: LLVM refuses the device code

//--- user.fir
gpu.module @device {
  func.func private @clear(!fir.ref<i32>) attributes {cuf.proc_attr = #cuf.cuda_proc<device>}
  gpu.func @kernel(%address: !fir.ref<i32>) kernel {
    fir.call @clear(%address) : (!fir.ref<i32>) -> ()
    gpu.return
  }
}

//--- owner.fir
gpu.module @device {
  func.func @clear(%address: !fir.ref<i32>) {
    %value = arith.constant 42 : i32
    fir.store %value to %address : !fir.ref<i32>
    return
  }
}
