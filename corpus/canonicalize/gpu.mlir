// Waits, barriers, copies and launches that do nothing go; those that may do something stay.
// RUN: cufir-opt --canonicalize=test-convergence %s | FileCheck %s

// CHECK-LABEL: @waits
// CHECK-NEXT: gpu.wait [%arg0]
// CHECK-NEXT: return
func.func @waits(%pending: !gpu.async.token) {
  %ready = gpu.wait async
  %both = gpu.wait async [%ready, %pending]
  gpu.wait [%both]
  gpu.wait [%ready]
  return
}

// CHECK-LABEL: @barriers
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.store
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: return
func.func @barriers(%m: memref<f32>, %x: f32) {
  gpu.barrier
  %unused = arith.addf %x, %x : f32
  gpu.barrier
  memref.store %x, %m[] : memref<f32>
  gpu.barrier
  return
}

// CHECK-LABEL: @copies
// CHECK-NEXT: gpu.memcpy %arg1, %arg0 : memref<8xf32>, memref<8xf32>
// CHECK-NEXT: gpu.memset %arg1, %arg2 : memref<8xf32>, f32
// CHECK-NEXT: return
func.func @copies(%from: memref<8xf32>, %to: memref<8xf32>, %x: f32) {
  %unread = memref.alloc() : memref<8xf32>
  gpu.memcpy %unread, %from : memref<8xf32>, memref<8xf32>
  memref.dealloc %unread : memref<8xf32>
  %any = memref.cast %to : memref<8xf32> to memref<?xf32>
  gpu.memcpy %any, %from : memref<?xf32>, memref<8xf32>
  gpu.memset %any, %x : memref<?xf32>, f32
  return
}

// CHECK-LABEL: @launches
// CHECK: gpu.launch
// CHECK-NEXT: memref.store %arg2, %arg1[%c0]
// CHECK-NOT: gpu.launch
func.func @launches(%n: index, %m: memref<?xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    memref.store %x, %m[%ty] : memref<?xf32>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    %v = memref.load %m[%tx] : memref<?xf32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @kernel_loops
// CHECK: cuf.kernel
// CHECK-NEXT: fir.store
// CHECK-NOT: cuf.kernel
func.func @kernel_loops(%n: index, %a: !fir.ref<f32>, %x: f32) {
  %c1 = arith.constant 1 : index
  cuf.kernel<<<*, *>>> (%i : index) = (%c1 : index) to (%n : index) step (%c1 : index) {
    fir.store %x to %a : !fir.ref<f32>
    "fir.end"() : () -> ()
  }
  cuf.kernel<<<*, *>>> (%i : index) = (%c1 : index) to (%n : index) step (%c1 : index) {
    %v = fir.load %a : !fir.ref<f32>
    "fir.end"() : () -> ()
  }
  return
}
