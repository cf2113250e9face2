// What cannot run on a device is an error at its place, and an existing output file stays whole.
// RUN: split-file --leading-lines %s %t && echo kept > %t/out
// RUN: not cufir-translate %t/wide.fir -o %t/out 2>&1 | FileCheck %s --check-prefix=WIDE
// RUN: not cufir-translate %t/recursive.fir -o %t/out 2>&1 | FileCheck %s --check-prefix=RECURSIVE
// RUN: not cufir-translate %t/host.fir -o %t/out 2>&1 | FileCheck %s --check-prefix=HOST
// RUN: not cufir-translate %t/elsewhere.fir -o %t/out 2>&1 | FileCheck %s --check-prefix=ELSEWHERE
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
