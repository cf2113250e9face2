// Each builtin is declared once, with the attributes that say what LLVM may do to its calls.
// RUN: cufir-opt --convert-gpu-to-llvm-spv %s | FileCheck %s -DINDEX=i32
// RUN: cufir-opt --convert-gpu-to-llvm-spv=use-64bit-index=true %s | FileCheck %s -DINDEX=i64
// RUN: cufir-opt --convert-gpu-to-llvm-spv=index-bitwidth=64 %s | FileCheck %s -DINDEX=i64

// CHECK: llvm.func spir_funccc @_Z7barrierj(i32) attributes {convergent, no_unwind, will_return}
// CHECK-NEXT: @_Z22get_sub_group_local_id() -> i32 attributes {no_unwind, will_return}
// CHECK-NEXT: @_Z12get_local_idj(i32) -> [[INDEX]] attributes {memory_effects = #llvm.memory_effects<other = none
// CHECK-NEXT: func.func @where
gpu.module @device {
  func.func @where() -> (index, index, index) {
    // CHECK: %[[Y:.*]] = llvm.mlir.constant(1 : i32)
    // CHECK-NEXT: %[[ID:.*]] = llvm.call spir_funccc @_Z12get_local_idj(%[[Y]])
    // CHECK-NEXT: builtin.unrealized_conversion_cast %[[ID]] : [[INDEX]] to index
    %y = gpu.thread_id y
    %z = gpu.thread_id z
    %lane = gpu.lane_id
    // CHECK: %[[BOTH:.*]] = llvm.mlir.constant(3 : i32)
    // CHECK-NEXT: llvm.call spir_funccc @_Z7barrierj(%[[BOTH]]) {convergent, no_unwind, will_return}
    gpu.barrier
    return %y, %z, %lane : index, index, index
  }
}

// Code outside a gpu.module stays as it is.
// CHECK: func.func @host(%arg0: memref<4xf32>)
// CHECK-NEXT: gpu.thread_id
func.func @host(%buffer: memref<4xf32>) -> index {
  %x = gpu.thread_id x
  return %x : index
}
