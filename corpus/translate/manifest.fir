// The manifest gives each kernel's arguments and needs. Only a barrier that depends on the thread
// makes the kernel run in rounds, for which it needs shared memory.
// RUN: cufir-translate %s -o %t.spv --manifest=%t.manifest && spirv-val %t.spv
// RUN: FileCheck --match-full-lines %s < %t.manifest
gpu.module @device {
  // CHECK: variable _QMdataEscale
  fir.global @_QMdataEscale {data_attr = #cuf.cuda<device>} : f64

  // CHECK-NEXT: kernel arguments
  // CHECK-NEXT: argument box 48
  // CHECK-NEXT: argument value 16
  // CHECK-NEXT: argument value 1
  // CHECK-NEXT: argument reduce add real 8
  // CHECK-NEXT: argument chunk
  // CHECK-NEXT: needs f64
  gpu.func @arguments(%box: !fir.box<!fir.array<?xf64>>, %z: complex<f64>, %flag: i1,
                      %sums: !fir.ref<!fir.array<?xf64>> {cufir.reduce = "add"},
                      %chunk: index {cufir.chunk}) kernel {
    %address = fir.address_of(@_QMdataEscale) : !fir.ref<f64>
    %scale = fir.load %address : !fir.ref<f64>
    %other = complex.create %scale, %scale : complex<f64>
    %chosen = arith.select %flag, %z, %other : complex<f64>
    %size = complex.abs %chosen : complex<f64>
    %element = fir.array_coor %box %chunk : (!fir.box<!fir.array<?xf64>>, index) -> !fir.ref<f64>
    fir.store %size to %element : !fir.ref<f64>
    gpu.return
  }

  // CHECK-NEXT: kernel together
  // CHECK-NEXT: argument value 8
  // CHECK-NEXT: shared 64
  gpu.func @together(%n: index) kernel {
    %c1 = arith.constant 1 : index
    %id = gpu.thread_id x
    %tile = cuf.shared_memory !fir.array<8xi64> -> !fir.ref<!fir.array<8xi64>>
    fir.do_loop %i = %c1 to %n step %c1 {
      %is_low = arith.cmpi slt, %id, %i : index
      fir.if %is_low {
        %own = fir.coordinate_of %tile, %id : (!fir.ref<!fir.array<8xi64>>, index) -> !fir.ref<i64>
        %value = fir.convert %i : (index) -> i64
        fir.store %value to %own : !fir.ref<i64>
      }
      gpu.barrier
    }
    gpu.return
  }

  // CHECK-NEXT: kernel apart
  // CHECK-NEXT: shared 8
  // CHECK-EMPTY:
  gpu.func @apart() kernel {
    %c1 = arith.constant 1 : index
    %id = gpu.thread_id x
    fir.do_loop %i = %c1 to %id step %c1 {
      gpu.barrier
    }
    gpu.return
  }
}
