// What cannot be lowered is an error, and never a guess.
// RUN: not cufir-opt --cuf-to-runtime %s 2>&1 | FileCheck %s
// RUN: not cufir-opt --cuf-to-runtime=spirv=%t.absent %s 2>&1 | FileCheck --check-prefix=ABSENT %s
// ABSENT: error: cannot read '{{.*}}.absent': No such file or directory

// CHECK: refused.fir:[[@LINE+1]]:1: error: {{.*}}--cuf-to-gpu must first take out of host code
func.func @kernel() attributes {cuf.proc_attr = #cuf.cuda_proc<global>} {
  return
}

func.func @shapeless(%h: !fir.ref<!fir.array<?xf32>>, %d: !fir.box<!fir.array<?xf32>>) {
  // CHECK: refused.fir:[[@LINE+1]]:3: error: the size of the source of this transfer is not known
  cuf.data_transfer %h to %d {transfer_kind = #cuf.cuda_transfer<host_device>} : !fir.ref<!fir.array<?xf32>>, !fir.box<!fir.array<?xf32>>
  return
}
