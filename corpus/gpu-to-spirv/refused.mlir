// What has no OpenCL builtin is an error.
// RUN: cufir-opt --convert-gpu-to-llvm-spv --split-input-file --verify-diagnostics %s
gpu.module @device {
  llvm.func @half_a_warp(%value: f32, %lane: i32) attributes {intel_reqd_sub_group_size = 32 : i32} {
    %width = arith.constant 16 : i32
    // expected-error@below {{needs a constant width of 32}}
    %theirs, %valid = gpu.shuffle idx %value, %lane, %width : f32
    llvm.return
  }
}

// -----

gpu.module @device {
  func.func @odd_width(%value: i24, %lane: i32, %width: i32) {
    // expected-error@below {{has no OpenCL builtin for i24}}
    %theirs, %valid = gpu.shuffle idx %value, %lane, %width : i24
    return
  }
}

// -----

gpu.module @device {
  func.func private @_Z7barrierj()
  func.func @wait() {
    // expected-error@below {{that name is taken}}
    gpu.barrier
    return
  }
}

// -----

gpu.module @outer {
  // expected-error@below {{is not supported inside a 'gpu.module'}}
  gpu.module @inner {
    func.func @wait() {
      gpu.barrier
      return
    }
  }
}
