// LLVM would make this a reversal of four bits, which SPIR-V can express in neither respect.
// RUN: cufir-translate --emit=llvm %s | FileCheck %s --implicit-check-not=bitreverse
// RUN: cufir-translate %s -o %t.spv && spirv-val %t.spv

// CHECK: define spir_kernel void @reverse
// CHECK: call spir_func i32 (ptr addrspace(2), ...) @_Z18__spirv_ocl_printf
gpu.module @device {
  gpu.func @reverse(%bits: i32) kernel {
    %c1 = arith.constant 1 : i32
    %c2 = arith.constant 2 : i32
    %c3 = arith.constant 3 : i32
    %c5 = arith.constant 5 : i32
    %c10 = arith.constant 10 : i32
    %c12 = arith.constant 12 : i32
    %even = arith.andi %bits, %c5 : i32
    %odd = arith.andi %bits, %c10 : i32
    %up = arith.shli %even, %c1 : i32
    %down = arith.shrui %odd, %c1 : i32
    %swapped = arith.ori %up, %down : i32
    %low = arith.andi %swapped, %c3 : i32
    %high = arith.andi %swapped, %c12 : i32
    %raised = arith.shli %low, %c2 : i32
    %lowered = arith.shrui %high, %c2 : i32
    %reversed = arith.ori %raised, %lowered : i32
    gpu.printf "%d\n", %reversed : i32
    gpu.return
  }
}
