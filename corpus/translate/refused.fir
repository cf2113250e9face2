// What cannot run on a device is an error at its place, and an existing output file stays whole.
// RUN: split-file --leading-lines %s %t && echo kept > %t/out
// RUN: not cufir-translate %t/wide.fir -o %t/out 2>&1 | FileCheck %s --check-prefix=WIDE
// RUN: not cufir-translate %t/recursive.fir -o %t/out 2>&1 | FileCheck %s --check-prefix=RECURSIVE
// RUN: not cufir-translate %t/host.fir -o %t/out 2>&1 | FileCheck %s --check-prefix=HOST
// RUN: not cufir-translate %t/elsewhere.fir -o %t/out 2>&1 | FileCheck %s --check-prefix=ELSEWHERE
// RUN: not cufir-translate %t/table.fir -o %t/out 2>&1 | FileCheck %s --check-prefix=TABLE
// RUN: grep -x kept %t/out

//--- wide.fir
gpu.module @device {
  gpu.func @kernel(%address: !fir.ref<i128>) kernel {
    // WIDE: wide.fir:[[@LINE+1]]:{{.*}} error: the type i128 is not supported on the device
    %value = fir.load %address : !fir.ref<i128>
    gpu.return
  }
}

//--- recursive.fir
gpu.module @device {
  func.func @again() {
    // RECURSIVE: recursive.fir:[[@LINE+1]]:5: error: 'again' is called recursively
    fir.call @again() : () -> ()
    return
  }
  gpu.func @kernel() kernel {
    fir.call @again() : () -> ()
    gpu.return
  }
}

//--- host.fir
gpu.module @device {
  func.func private @getchar() -> i32
  gpu.func @kernel() kernel {
    // HOST: host.fir:[[@LINE+1]]:{{.*}} error: 'getchar' is not available on the device
    %character = fir.call @getchar() : () -> i32
    gpu.return
  }
}

//--- elsewhere.fir
gpu.module @device {
  func.func private @helper() attributes {cuf.proc_attr = #cuf.cuda_proc<device>}
  gpu.func @kernel() kernel {
    // ELSEWHERE: elsewhere.fir:[[@LINE+1]]:5: error: 'helper' is defined in no device code
    fir.call @helper() : () -> ()
    gpu.return
  }
}

//--- table.fir
gpu.module @device {
  // TABLE: table.fir:{{[0-9]+:[0-9]+}}: error: {{.*}} may take at most 67108864 bytes
  fir.global internal @table constant : !fir.array<67108865xi8> {
    %zero = fir.zero_bits !fir.array<67108865xi8>
    fir.has_value %zero : !fir.array<67108865xi8>
  }
  gpu.func @kernel(%result: !fir.ref<i8>, %index: index) kernel {
    %table = fir.address_of(@table) : !fir.ref<!fir.array<67108865xi8>>
    %entry = fir.coordinate_of %table, %index : (!fir.ref<!fir.array<67108865xi8>>, index) -> !fir.ref<i8>
    %value = fir.load %entry : !fir.ref<i8>
    fir.store %value to %result : !fir.ref<i8>
    gpu.return
  }
}
