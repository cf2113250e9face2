// Arguments, attributions and results of a gpu.func.
// RUN: cufir-opt --convert-gpu-to-llvm-spv=use-64bit-index=true %s | FileCheck %s
gpu.module @device {
  // CHECK-LABEL: llvm.func spir_kernelcc @stage(
  // CHECK-SAME: %arg0: !llvm.ptr<1>, %arg1: !llvm.ptr<1>, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64,
  // CHECK-SAME: %arg6: !llvm.ptr<3> {llvm.noalias, llvm.workgroup_attribution = #llvm.mlir.workgroup_attribution<24 : i64, f32>})
  // CHECK-SAME: reqd_work_group_size = array<i32: 8, 1, 1>
  // CHECK: llvm.alloca %{{.*}} x f32
  // CHECK: memref.load %{{.*}} : memref<?xf32, 1>
  gpu.func @stage(%in: memref<?xf32>, %at: index)
      workgroup(%tile: memref<8x3xf32, #gpu.address_space<workgroup>>)
      private(%own: memref<2xf32, #gpu.address_space<private>>)
      kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %value = memref.load %in[%at] : memref<?xf32>
    memref.store %value, %tile[%at, %at] : memref<8x3xf32, #gpu.address_space<workgroup>>
    memref.store %value, %own[%at] : memref<2xf32, #gpu.address_space<private>>
    gpu.return
  }

  // CHECK-LABEL: llvm.func spir_funccc @pair(%arg0: i64, %arg1: f32) -> !llvm.struct<(i64, f32)>
  // CHECK-NOT: unrealized_conversion_cast
  // CHECK: llvm.return
  gpu.func @pair(%at: index, %value: f32) -> (index, f32) {
    gpu.return %at, %value : index, f32
  }

  // CHECK-LABEL: llvm.func spir_kernelcc @fortran(%arg0: !fir.ref<f32>, %arg1: f32)
  gpu.func @fortran(%out: !fir.ref<f32>, %value: f32) kernel {
    fir.store %value to %out : !fir.ref<f32>
    gpu.return
  }
}
