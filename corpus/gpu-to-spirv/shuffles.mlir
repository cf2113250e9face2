// Types that OpenCL lacks travel as integers, and `valid` is computed where it is used.
// RUN: cufir-opt --convert-gpu-to-llvm-spv %s | FileCheck %s
gpu.module @device {
  // CHECK-LABEL: func.func @flag
  // CHECK: llvm.zext %arg0 : i1 to i8
  // CHECK: llvm.call spir_funccc @_Z21sub_group_shuffle_xorcj
  // CHECK: llvm.trunc %{{.*}} : i8 to i1
  func.func @flag(%flag: i1, %mask: i32, %width: i32) -> i1 {
    %theirs, %valid = gpu.shuffle xor %flag, %mask, %width : i1
    return %theirs : i1
  }

  // CHECK-LABEL: func.func @has_neighbour
  // CHECK: llvm.call spir_funccc @_Z22sub_group_shuffle_downdj(%arg0, %arg1)
  // CHECK: %[[LANE:.*]] = llvm.call spir_funccc @_Z22get_sub_group_local_id
  // CHECK: %[[SOURCE:.*]] = arith.addi %[[LANE]], %arg1
  // CHECK: %[[VALID:.*]] = arith.cmpi ult, %[[SOURCE]], %arg2
  // CHECK: return %[[VALID]]
  func.func @has_neighbour(%value: f64, %delta: i32, %width: i32) -> i1 {
    %theirs, %valid = gpu.shuffle down %value, %delta, %width : f64
    return %valid : i1
  }
}
