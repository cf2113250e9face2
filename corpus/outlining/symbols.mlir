// Kernels get distinct names, and copies of all that they refer to.
// RUN: cufir-opt --gpu-kernel-outlining --split-input-file %s | FileCheck %s

// CHECK-LABEL: func @twice(
// CHECK: gpu.launch_func @twice_kernel::@twice_kernel
// CHECK: gpu.launch_func @twice_kernel_0::@twice_kernel
// CHECK: gpu.module @twice_kernel {
// CHECK:   func.func @outer
// CHECK:   func.func @inner
// CHECK:   memref.global @counter
// CHECK: gpu.module @twice_kernel_0 {
// CHECK-NOT: func.func
// CHECK: {{^  }}}
func.func @twice(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    func.call @outer() : () -> ()
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}
func.func @outer() {
  call @inner() : () -> ()
  return
}
func.func @inner() {
  %0 = memref.get_global @counter : memref<i32>
  call @outer() : () -> ()
  return
}
memref.global @counter : memref<i32> = dense<0>

// -----

// CHECK-LABEL: gpu.module @library {
// CHECK: gpu.func @step() kernel
// CHECK: gpu.func @step_0() kernel
// CHECK: gpu.launch_func @library::@step_0
gpu.module @library {
  gpu.func @step() kernel {
    gpu.return
  }
}
func.func @named(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) module(@library) function(@step) {
    gpu.terminator
  }
  return
}

// -----

// The kernel does not take the name of a function that it calls.
// CHECK-LABEL: func @solve(
// CHECK: gpu.func @solve_kernel_0() kernel
// CHECK:   call @solve_kernel()
// CHECK: func.func private @solve_kernel()
func.func @solve(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    func.call @solve_kernel() : () -> ()
    gpu.terminator
  }
  return
}
func.func private @solve_kernel()

// -----

// CHECK-LABEL: gpu.module @lookup_kernel {
// CHECK: gpu.barrier {table = @tables::@origin}
// CHECK: module @tables {
// CHECK-NEXT: memref.global constant @origin
module @tables {
  memref.global constant @origin : memref<i32> = dense<1>
}
func.func @lookup(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.barrier {table = @tables::@origin}
    gpu.terminator
  }
  return
}

// -----

// Without a launch, the module is left as it is.
// CHECK: module {
// CHECK-NEXT: func.func private @host_only
func.func private @host_only()
