// The builtins' attributes reach the LLVM IR, and the result is valid SPIR-V.
// RUN: cufir-translate --emit=llvm %s | FileCheck %s
// RUN: cufir-translate --emit=spirv %s -o %t.spv && spirv-val %t.spv

// CHECK-DAG: define spir_kernel void @rotate({{.*}} !intel_reqd_sub_group_size
// CHECK-DAG: declare spir_func i64 @_Z12get_local_idj(i32) #[[PURE:[0-9]+]]
// CHECK-DAG: declare spir_func void @_Z7barrierj(i32) #[[TOGETHER:[0-9]+]]
// CHECK-DAG: declare spir_func float @_Z17sub_group_shufflefj(float, i32) #[[TOGETHER]]
// CHECK-DAG: attributes #[[PURE]] = { nounwind willreturn memory(none) }
// CHECK-DAG: attributes #[[TOGETHER]] = { convergent nounwind willreturn }
gpu.module @device {
  gpu.func @rotate(%data: memref<32xf32>)
      workgroup(%tile: memref<32xf32, #gpu.address_space<workgroup>>) kernel {
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %first = arith.constant 0 : index
    %id = gpu.thread_id x
    %own = memref.load %data[%id] : memref<32xf32>
    %next, %valid = gpu.shuffle down %own, %one, %width : f32
    memref.store %next, %tile[%id] : memref<32xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %shared = memref.load %tile[%first] : memref<32xf32, #gpu.address_space<workgroup>>
    memref.store %shared, %data[%id] : memref<32xf32>
    gpu.return
  }
}
